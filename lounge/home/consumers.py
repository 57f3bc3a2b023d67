from __future__ import annotations

from functools import partial

from lounge.home import apartments, door, room
from lounge.realtime import process
from lounge.realtime.pages import Page, PageConsumer
from lounge.realtime.regions import Screen
from lounge.realtime.sockets import COME_BACK

WRONG_PAGE = "wrong-page"


class RoomConsumer(PageConsumer):
    """Keeps a room live, or waits with someone on its doorstep and sends them nothing of it.

    Its address names the page on show. Once that is the wrong one it says so, and the browser
    reloads.
    """

    async def admits(self) -> bool:
        link, shown = (self.scope["url_route"]["kwargs"][name] for name in ("link", "page"))
        apartment = await process.runtime().database.run(apartments.at, link)
        self.page = Page(
            apartment.topic if apartment else "home.none",
            lambda: partial(_read, link, shown),
            lists_viewers=shown == door.INSIDE,
            variant=(link, shown),
        )
        return self.user_id is not None

    async def push(self, html: str) -> None:
        await super().push(html)
        if html == WRONG_PAGE:
            self.hang_up(COME_BACK)


def _read(link: str, shown: str, user_ids: frozenset[int | None]) -> dict[int | None, Screen]:
    screens = dict.fromkeys(user_ids, Screen({"all": WRONG_PAGE}, setting={"wrong": True}))
    if apartment := apartments.at(link):
        right = [user for user in user_ids if door.page_for(apartment, user) == shown]
        inside = room.screens(apartment, right) if shown == door.INSIDE else {}
        screens |= {user: inside.get(user, Screen({})) for user in right}
    return screens
