"""The lounge's sockets in this process.

While anyone is here it reads the database once a second on behalf of them all. Nothing passes
between processes, so there is no message to lose.
"""

from __future__ import annotations

import asyncio
from collections.abc import Collection
from contextlib import suppress

from lounge.hall.news import News, Page
from lounge.hall.regions import fingerprint
from lounge.tables import live
from lounge.tables.sockets import LoungeSocket

LOOK_SECONDS = 1
# An arrival brings the next look forward, but only this far.
REST_SECONDS = 0.4
SENT_AT_ONCE = 10


class Viewer:
    """What one browser's page holds."""

    def __init__(self, fingerprints: Collection[str]) -> None:
        self._came_with = fingerprints
        self._shown: Page = {}

    def catch_up(self, page: Page) -> str:
        """The regions that it lacks, which it is then taken to have."""
        before, self._shown = self._shown, page
        if not before:
            return "".join(
                html for html in page.values() if fingerprint(html) not in self._came_with
            )
        return "".join(html for name, html in page.items() if html != before[name])


class Room:
    def __init__(self) -> None:
        self._viewers: dict[LoungeSocket, Viewer] = {}
        self._news = News()
        self._arrival = asyncio.Event()
        self._attended = False

    def enter(self, socket: LoungeSocket, fingerprints: Collection[str]) -> None:
        self._viewers[socket] = Viewer(fingerprints)
        self._arrival.set()
        if not self._attended:
            self._attended = True
            live.floor().spawn(self._attend())

    def leave(self, socket: LoungeSocket) -> None:
        self._viewers.pop(socket, None)

    async def _attend(self) -> None:
        while self._attended:
            was_empty = not self._viewers
            self._arrival.clear()
            # Spawned, so that a look that fails is logged and the next one still happens.
            await asyncio.wait([live.floor().spawn(self._look())])
            await asyncio.sleep(REST_SECONDS)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._arrival.wait(), LOOK_SECONDS - REST_SECONDS)
            # The last look is at an empty room, to report that everyone has gone.
            self._attended = bool(self._viewers) or not was_empty

    async def _look(self) -> None:
        viewers = list(self._viewers.items())
        user_ids = frozenset(socket.user_id for socket, _ in viewers if socket.user_id)
        pages = await live.floor().database.run(self._news.read, user_ids)
        for number, (socket, viewer) in enumerate(viewers, start=1):
            if changes := viewer.catch_up(pages[socket.user_id]):
                await socket.push(changes)
            if number % SENT_AT_ONCE == 0:
                # A move at a table must not wait for a thousand of these.
                await asyncio.sleep(0)


room = Room()
