"""People at a night, who go from page to page and from socket to socket as browsers do."""

import asyncio
import json
import random
import re
import secrets
import time
from contextlib import aclosing, suppress
from datetime import datetime
from urllib.parse import urlencode

from tests.bench import load, wire
from tests.bench.browser import PAUSES, QUIET, jittered
from tests.faults.crowd import Sight, choose

THINKING = (0.5, 1.5)
TAPS_AGAIN_AFTER = 2
RESULT_SECONDS = 8

_MY_TABLE = re.compile(r'^go-to (/t/\w+/)|href="(/t/\w+/)" data-my-table')
_DUE = re.compile(r'datetime="([^"]+)" data-until')
_LIVE = re.compile(r'data-version="([^"]*)"\s+data-seen="([^"]*)"')
_MAIN = re.compile(r"<main.*</main>", re.DOTALL)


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

    async def frames(self, path, page):
        """What a page's socket is sent, with "" now and then. It comes back after any drop."""
        version, seen = _LIVE.search(page).groups()
        query = f"?v={version}&seen={seen}"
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
            query = f"?v={version}&dropped"
            await asyncio.sleep(jittered(PAUSES[1]))


class Player(Client):
    def __init__(self, port, night, pace=1):
        super().__init__(port, night)
        self.pace = pace
        """Scales the time that they take over a move and over a result."""
        self.told_at, self.hand_at = {}, {}
        """For each of their tables, when they were sent to it and when their cards were live."""

    async def join(self, name):
        answer = await self.ask(f"{self.night}join/", {"name": name})
        self.headers["Cookie"] += "; " + re.search(r"sessionid=\w+", answer)[0]

    async def attend(self):
        while table := await self._wait_for_a_table():
            self.told_at[table] = time.time()
            await self._play(table)
            await asyncio.sleep(self.pace * RESULT_SECONDS)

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
        page, sight, meant = await self.ask(table), Sight(), None
        sight.feed(_MAIN.search(page)[0])
        async with aclosing(self.frames(table, page)) as frames, asyncio.TaskGroup() as taps:
            tapping = taps.create_task(asyncio.sleep(0))
            async for frame in frames:
                self.hand_at.setdefault(table, time.time())
                sight.feed(frame)
                move = choose(sight.all("move"))
                tap = move and {"move": move, "step": sight.all("step")[0]}
                if tap != meant:
                    tapping.cancel()
                    if meant := tap:
                        tapping = taps.create_task(self._keep_tapping(tap))
                if sight.all("over"):
                    return

    async def _keep_tapping(self, tap):
        """Until the table moves on. A tap is lost if the server dies with it."""
        await asyncio.sleep(self.pace * random.uniform(*THINKING))
        while True:
            if not self.socket.lost:
                self.socket.send(json.dumps(tap).encode())
            await asyncio.sleep(TAPS_AGAIN_AFTER)


class Wall(Client):
    """Notes when each round is due, as the countdown gives it."""

    def __init__(self, port, night):
        super().__init__(port, night)
        self.due = []

    async def watch(self):
        path = f"{self.night}wall/"
        async with aclosing(self.frames(path, await self.ask(path))) as frames:
            async for frame in frames:
                if "data-night-over" in frame:
                    return
                at = (found := _DUE.search(frame)) and datetime.fromisoformat(found[1]).timestamp()
                if at and at not in self.due:
                    self.due.append(at)
                    load.progress(f"round {len(self.due) - 1} is over")
