"""The lounge's sockets in this process.

While anyone is here it reads the database once a second on behalf of them all. Nothing passes
between processes, so there is no message to lose.
"""

from __future__ import annotations

import asyncio
from contextlib import suppress

from lounge.hall.news import News, Page
from lounge.tables import live
from lounge.tables.sockets import LoungeSocket

LOOK_SECONDS = 1
# An arrival brings the next look forward, but only this far.
REST_SECONDS = 0.4
SENT_AT_ONCE = 10


class Room:
    def __init__(self) -> None:
        self._shown: dict[LoungeSocket, Page] = {}
        self._news = News()
        self._arrival = asyncio.Event()
        self._attended = False

    def enter(self, socket: LoungeSocket) -> None:
        self._shown[socket] = {}
        self._arrival.set()
        if not self._attended:
            self._attended = True
            live.floor().spawn(self._attend())

    def leave(self, socket: LoungeSocket) -> None:
        self._shown.pop(socket, None)

    async def _attend(self) -> None:
        while self._attended:
            was_empty = not self._shown
            self._arrival.clear()
            # Spawned, so that a look that fails is logged and the next one still happens.
            await asyncio.wait([live.floor().spawn(self._look())])
            await asyncio.sleep(REST_SECONDS)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._arrival.wait(), LOOK_SECONDS - REST_SECONDS)
            # The last look is at an empty room, to report that everyone has gone.
            self._attended = bool(self._shown) or not was_empty

    async def _look(self) -> None:
        sockets = list(self._shown)
        user_ids = frozenset(socket.user_id for socket in sockets if socket.user_id)
        pages = await live.floor().database.run(self._news.read, user_ids)
        sent = 0
        for socket in sockets:
            before, page = self._shown.get(socket), pages[socket.user_id]
            if before is None or before == page:
                continue
            self._shown[socket] = page
            await socket.push("".join(now for name, now in page.items() if now != before.get(name)))
            sent += 1
            if sent % SENT_AT_ONCE == 0:
                # A move at a table must not wait for a thousand of these.
                await asyncio.sleep(0)


room = Room()
