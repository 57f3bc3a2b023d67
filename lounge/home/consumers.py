from __future__ import annotations

import asyncio
from contextlib import suppress

from lounge.home import apartments, door, presence, room
from lounge.home.models import Apartment
from lounge.tables import live
from lounge.tables.live.database import OUTAGES
from lounge.tables.sockets import COME_BACK, PONG, LoungeSocket

# Messages between processes can be lost, so each socket also looks for itself.
LOOK_SECONDS = 5
# A crowd arriving together costs each viewer one look, not one for each arrival.
REST_SECONDS = 0.2
WRONG_PAGE = "wrong-page"


class RoomConsumer(LoungeSocket):
    """Keeps a room live, or waits with someone on its doorstep and sends them nothing of it.

    Its address names the page on show. Once that is the wrong one it says so, and the browser
    reloads.
    """

    apartment: Apartment | None = None
    _watching: asyncio.Task[None] | None = None

    async def admits(self) -> bool:
        self._link = self.scope["url_route"]["kwargs"]["link"]
        self._page = self.scope["url_route"]["kwargs"]["page"]
        self.apartment = await live.floor().database.run(apartments.at, self._link)
        return self.user_id is not None

    async def opened(self) -> None:
        if self.apartment is None:
            await self._show(None)
            return
        self._stirred = asyncio.Event()
        self._room: room.Room | None = None
        self._shown: dict[str, str] = {}
        self.listen(self.apartment.topic, lambda _: self._stirred.set())
        self._watching = live.floor().spawn(self._watch(self.apartment))
        # If watching ever fails, a socket that still answers pings would look live and not be.
        self._watching.add_done_callback(lambda _: self.hang_up(COME_BACK))

    def closed(self) -> None:
        if self._watching:
            self._stirred.set()

    async def _watch(self, apartment: Apartment) -> None:
        assert self.user_id is not None
        database = live.floor().database
        while self.is_open:
            self._stirred.clear()
            with suppress(*OUTAGES):
                await self._show(await database.run(self._look, self.user_id))
            await asyncio.sleep(REST_SECONDS)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stirred.wait(), LOOK_SECONDS)
        if self._room:
            await database.run(presence.go, apartment, self.user_id)
            await asyncio.sleep(presence.GRACE.total_seconds())
            live.floor().bus.publish(apartment.topic, {})

    async def _show(self, frame: str | None) -> None:
        if frame is None:
            await self.push(WRONG_PAGE)
            self.hang_up(COME_BACK)
        elif frame:
            await self.push(frame)

    def _look(self, user_id: int) -> str | None:
        """What to send, or None if this is no longer the page for this visitor."""
        if (apartment := apartments.at(self._link)) is None:
            return None
        if door.page_for(apartment, user_id) != self._page:
            return None
        return self._changes(apartment, user_id) if self._page == door.INSIDE else PONG

    def _changes(self, apartment: Apartment, user_id: int) -> str:
        presence.stay(apartment, user_id)
        now = room.read(apartment, user_id)
        if now == self._room:
            return ""
        drawn = room.regions(apartment, now, self._room)
        frame = "".join(html for name, html in drawn.items() if html != self._shown.get(name))
        self._room = now
        self._shown.update(drawn)
        return frame
