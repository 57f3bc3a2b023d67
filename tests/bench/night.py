"""A whole night over real sockets, with players who go from page to page as browsers do."""

import asyncio
import json
import random
import re
import secrets
import time
from collections import defaultdict
from contextlib import aclosing, suppress
from datetime import datetime
from urllib.parse import urlencode

from tests.bench import load, wire
from tests.bench.browser import PAUSES, QUIET, jittered
from tests.bench.ours import lounge, signed_in
from tests.faults.crowd import Sight, choose
from tests.support.night_points import owed
from tests.support.server import ROOT

TABLES, ROUNDS = 50, 3
# One in this many joins and never comes. As many again join during the first round.
NO_SHOWS = 25
THINKING = (0.5, 1.5)
TAPS_AGAIN_AFTER = 5
RESULT_SECONDS = 8
KILLED_AFTER = 15
DEALT_WITHIN = 3
LONGEST_NIGHT = 30 * 60

_READ_TABLES = (
    "import json; from tests.support import nights; print(json.dumps(nights.every_table()))"
)
_MY_TABLE = re.compile(r'^go-to (/t/\w+/)|href="(/t/\w+/)" data-my-table')
_DUE = re.compile(r'datetime="([^"]+)" data-until')
_ROW = re.compile(r'data-player="([^"]+)" data-points="([^"]+)"')
_SEEN = re.compile(r'data-seen="([^"]*)"')


class Client:
    def __init__(self, port, night=None):
        self.port, self.night, self.socket = port, night, None
        token = secrets.token_hex(16)
        self.headers = {"Cookie": f"csrftoken={token}", "X-CSRFToken": token}

    async def ask(self, path, fields=None):
        """Like a person, it tries again until the lounge answers."""
        body = None if fields is None else urlencode(fields)
        while True:
            with suppress(OSError):
                status, response = await wire.request(self.port, path, body, self.headers)
                if status < 400:
                    return response.decode()
                assert status in (429, 503), response
            await asyncio.sleep(jittered(PAUSES[1]))

    async def frames(self, path, page=""):
        """What a page's socket is sent, with "" now and then. It comes back after any drop."""
        query = f"?seen={seen[1]}" if (seen := _SEEN.search(page)) else ""
        while True:
            heard, cookie = asyncio.Queue(), self.headers["Cookie"]
            with suppress(OSError):
                address = f"/ws{path}{query}"
                socket = await wire.Socket.connect(
                    self.port, address, heard.put_nowait, cookie, True
                )
                self.socket = socket
                try:
                    while not socket.lost:
                        try:
                            yield (await asyncio.wait_for(heard.get(), QUIET)).decode()
                        except TimeoutError:
                            socket.send(b"{}")
                            yield ""
                finally:
                    socket.close()
            query = "?dropped"
            await asyncio.sleep(jittered(PAUSES[1]))


class Player(Client):
    def __init__(self, port, night):
        super().__init__(port, night)
        self.told_at, self.hand_at = {}, {}
        """For each of their tables, when they were sent to it and when their cards were live."""

    async def join(self, name):
        answer = await self.ask(f"{self.night}join/", {"name": name})
        self.headers["Cookie"] += "; " + re.search(r"sessionid=\w+", answer)[0]

    async def attend(self):
        while table := await self._wait_for_a_table():
            self.told_at[table] = time.time()
            await self._play(table)
            await asyncio.sleep(RESULT_SECONDS)

    async def _wait_for_a_table(self):
        """None once the night is over."""
        html = page = await self.ask(self.night)
        async with aclosing(self.frames(self.night, page)) as frames:
            while "data-night-over" not in html:
                found = _MY_TABLE.search(html)
                if found and (table := found[1] or found[2]) not in self.told_at:
                    return table
                html = await anext(frames)
        return None

    async def _play(self, table):
        page, sight, thinking = await self.ask(table), Sight(), None
        sight.feed(page[page.index("<main") : page.index("</main>")])
        async with aclosing(self.frames(table, page)) as frames:
            async for frame in frames:
                self.hand_at.setdefault(table, time.time())
                sight.feed(frame)
                if sight.all("over"):
                    return
                if choose(sight.all("move")) and (thinking is None or thinking.done()):
                    thinking = asyncio.create_task(self._move(sight))

    async def _move(self, sight):
        await asyncio.sleep(random.uniform(*THINKING))
        if (move := choose(sight.all("move"))) and not self.socket.lost:
            step = sight.all("step")[0]
            self.socket.send(json.dumps({"move": move, "step": step}).encode())
            again_at = time.time() + TAPS_AGAIN_AFTER
            while time.time() < again_at and move == choose(sight.all("move")):
                if [step] != sight.all("step")[:1]:
                    return
                await asyncio.sleep(0.2)


class Wall(Client):
    """Notes when each round is due, as the countdown gives it."""

    def __init__(self, port, night):
        super().__init__(port, night)
        self.due = []

    async def watch(self):
        async with aclosing(self.frames(f"{self.night}wall/")) as frames:
            async for frame in frames:
                if "data-night-over" in frame:
                    return
                at = (found := _DUE.search(frame)) and datetime.fromisoformat(found[1]).timestamp()
                if at and at not in self.due:
                    self.due.append(at)
                    load.progress(f"round {len(self.due) - 1} is over")


async def night(options):
    """A night of 200, with no-shows, late arrivals, and every process killed in round two."""
    size = 4 * (options.tables or TABLES)
    if size + size // NO_SHOWS > 500:
        raise SystemExit("A night takes 500 players, late arrivals included")
    with lounge(options.database, options.processes) as site:
        (session,) = site.arrange("people", 1)
        site.start()
        organiser = Client(site.ports[0])
        organiser.headers = signed_in(session)
        made = await organiser.ask("/nights/", {"name": "Benchmark night", "rounds": ROUNDS})
        path = re.search(r"/n/\w+/", made)[0]
        missing = size // NO_SHOWS
        players = [Player(random.choice(site.ports), path) for _ in range(size + missing)]
        wall = Wall(site.ports[0], path)

        async def come(number):
            await players[number].join(f"Bench {number}")
            if number >= missing:
                evening.create_task(players[number].attend())

        async with asyncio.timeout(LONGEST_NIGHT), asyncio.TaskGroup() as evening:
            evening.create_task(wall.watch())
            # The no-shows come last, so that they still count as present and are seated.
            for number in reversed(range(size)):
                await come(number)
            await asyncio.sleep(3)
            load.progress(f"{size} have joined")
            wall.due.append(time.time())
            await organiser.ask(f"{path}start/", {})
            await asyncio.sleep(5)
            for number in range(size, size + missing):
                await come(number)
            while len(wall.due) < 2 or time.time() < wall.due[1] + KILLED_AFTER:
                assert all(server.process.poll() is None for server in site.servers)
                await asyncio.sleep(0.2)
            load.progress("killing the server")
            for server in site.servers:
                server.kill()
            await asyncio.to_thread(site.start)
        shown = {name: float(points) for name, points in _ROW.findall(await organiser.ask(path))}
        stored = site.servers[0].manage("shell", "-v0", "-c", _READ_TABLES, cwd=ROOT, check=True)
    _report(json.loads(stored.stdout), wall.due, players, shown, size)


def _report(tables, due, players, shown, size):
    rounds, slowest = defaultdict(list), 0
    for number, address, _ in tables:
        rounds[number].append(address)
    for number, addresses in sorted(rounds.items()):
        seats = [(one, table) for one in players for table in addresses if table in one.told_at]
        told = max(one.told_at[table] for one, table in seats) - due[number - 1]
        hands = sorted(one.hand_at[table] - due[number - 1] for one, table in seats)
        slowest = max(slowest, told)
        print(
            f"{'final' if number > ROUNDS else f'round {number}'}: {len(addresses)} tables dealt, "
            f"and their {len(seats)} players told, {told:.2f} s after it was due; half were live "
            f"at their table after {hands[len(hands) // 2]:.1f} s and all after {hands[-1]:.1f} s"
        )
    earned = owed(result for number, _, results in tables if number <= ROUNDS for result in results)
    assert shown == earned, {name for name in shown if shown[name] != earned.get(name)}
    print(f"all {len(shown)} players' points match their games")
    assert [len(rounds[number]) for number in sorted(rounds)] == [size // 4] * ROUNDS + [1]
    assert slowest < DEALT_WITHIN
