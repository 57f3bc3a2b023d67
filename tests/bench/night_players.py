"""People at a night, each in a browser's tab."""

import asyncio
import json
import random
import re
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from math import inf

from tests.bench.browser import script_seconds
from tests.bench.tab import Tab
from tests.faults.crowd import Sight, choose
from tests.support.server import ROOT

THINKING = (0.5, 1.5)
TAPS_AGAIN_AFTER = 2
NIGHT_PAGE_SECONDS = 6

_MY_TABLE = re.compile(r'^go-to (/t/\w+/)|href="(/t/\w+/)" data-my-table')
_DUE = re.compile(r'datetime="([^"]+)" data-until')
_MAIN = re.compile(r"<main.*</main>", re.DOTALL)
_CLOCK = re.compile(r'data-left="([\d.]+)" data-whole')
_LEADS_BACK = re.compile(r'data-after="(\d+)"')


@dataclass
class Trip:
    """One player's way to one table, and back."""

    table: str
    told_at: float
    live_at: float = 0
    turn_left: float = inf
    """The seconds on the clock, if it was their turn by the time that they were live."""
    way_back: float = 0
    """The seconds from leaving the result to being live on the night's page."""


class Player:
    def __init__(self, port, night, pace=1, reads_results=True, checkout=ROOT):
        self.tab, self.night = Tab(port), night
        self.pace = pace
        """Scales the time that they take over a move."""
        self.reads_results = reads_results
        """Whether they wait for a result to lead them back, rather than tapping at once."""
        self.trips = {}
        """By the table's address."""
        (self._chime,) = script_seconds("night.js", "CHIME_MS", checkout)

    async def join(self, name):
        assert await self.tab.ask(f"{self.night}join/", {"name": name}) == self.night

    async def attend(self):
        """Until the night is over."""
        with closing(self.tab):
            table = await self._wait_for_a_table()
            while table:
                trip = self.trips[table]
                table = await self._play(table) or await self._wait_for_a_table(back_from=trip)

    async def _wait_for_a_table(self, back_from=None):
        """None once the night is over."""
        began = time.time()
        html = await self.tab.visit(self.night, NIGHT_PAGE_SECONDS)
        while "data-night-over" not in html:
            if table := self._new_table_in(html):
                await asyncio.sleep(self._chime)
                return table
            html = await self.tab.frame()
            if back_from and not back_from.way_back:
                back_from.way_back = time.time() - began
        return None

    def _new_table_in(self, html):
        found = _MY_TABLE.search(html)
        if found and (table := found[1] or found[2]) not in self.trips:
            self.trips[table] = Trip(table, told_at=time.time())
            return table
        return None

    async def _play(self, table):
        """Gives their next table, if it was dealt before they had left this one."""
        trip, sight, meant = self.trips[table], Sight(), None
        html = _MAIN.search(await self.tab.follow(table))[0]
        sight.feed(html)
        async with asyncio.TaskGroup() as taps:
            tapping = taps.create_task(asyncio.sleep(0))
            while not (trip.live_at and sight.all("over")):
                sight.feed(html := await self.tab.frame())
                move = choose(sight.all("move"))
                if not trip.live_at:
                    trip.live_at = time.time()
                    if move and (clock := _CLOCK.search(html)):
                        trip.turn_left = float(clock[1])
                tap = move and {"move": move, "step": sight.all("step")[0]}
                if tap != meant:
                    tapping.cancel()
                    if meant := tap:
                        tapping = taps.create_task(self._keep_tapping(tap))
        return await self._read_result(html) if self.reads_results else None

    async def _read_result(self, html):
        with suppress(TimeoutError):
            async with asyncio.timeout(None) as reading:
                while not (table := self._new_table_in(html)):
                    if reading.when() is None and (link := _LEADS_BACK.search(html)):
                        reading.reschedule(asyncio.get_running_loop().time() + int(link[1]))
                    html = await self.tab.frame()
                return table
        return None

    async def _keep_tapping(self, tap):
        """Until the table moves on. A tap is lost if the server dies with it."""
        await asyncio.sleep(self.pace * random.uniform(*THINKING))
        while True:
            self.tab.send(json.dumps(tap))
            await asyncio.sleep(TAPS_AGAIN_AFTER)


class Wall:
    """Notes when each round is due, as the countdown gives it."""

    def __init__(self, port, night):
        self.tab, self.night, self.due = Tab(port), night, []

    async def watch(self):
        with closing(self.tab):
            html = await self.tab.visit(f"{self.night}wall/", NIGHT_PAGE_SECONDS)
            while "data-night-over" not in html:
                at = (found := _DUE.search(html)) and datetime.fromisoformat(found[1]).timestamp()
                if at and at not in self.due:
                    self.due.append(at)
                html = await self.tab.frame()
