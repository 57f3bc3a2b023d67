"""A whole night over real sockets, through a kill of every process."""

import asyncio
import json
import random
import re
import time
from collections import defaultdict

from tests.bench import load
from tests.bench.night_players import Client, Player, Wall
from tests.bench.ours import lounge, signed_in
from tests.support.night_points import owed
from tests.support.server import ROOT

TABLES, ROUNDS = 50, 3
# One in this many joins and never comes. As many again join during the first round.
NO_SHOWS = 25
KILLED_AFTER = 15
DEALT_WITHIN = 3
LONGEST_NIGHT = 30 * 60

_READ_TABLES = (
    "import json; from tests.support import nights; print(json.dumps(nights.every_table()))"
)
_LIMIT_DEALS = (
    "from datetime import timedelta; from lounge.nights.models import Night; "
    "Night.objects.update(time_limit=timedelta(seconds=%d))"
)
_ROW = re.compile(r'data-player="([^"]+)" data-points="([^"]+)"')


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
        if options.seconds:
            site.servers[0].manage("shell", "-v0", "-c", _LIMIT_DEALS % options.seconds, check=True)
        missing = size // NO_SHOWS
        players = [Player(random.choice(site.ports), path) for _ in range(size + missing)]
        wall = Wall(site.ports[0], path)
        site.idle |= {f"Bench {number}" for number in range(missing)}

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
        _report(site, json.loads(stored.stdout), wall.due, players, shown, size)


def _report(site, tables, due, players, shown, size):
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
    print(site.check_played())
    earned = owed(result for number, _, results in tables if number <= ROUNDS for result in results)
    assert shown == earned, {name for name in shown if shown[name] != earned.get(name)}
    print(f"all {len(shown)} players' points match their games")
    assert [len(rounds[number]) for number in sorted(rounds)] == [size // 4] * ROUNDS + [1]
    assert slowest < DEALT_WITHIN
