"""The sockets on this process that are looking at one page, and what each has been shown."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable, Collection, Coroutine, Iterable
from typing import Any, Protocol, TypeVar

from lounge.lib.languages import switched_to
from lounge.realtime import regions
from lounge.realtime.messages import Disconnect, GoTo, Message, Show
from lounge.realtime.presence import Connections, Viewer
from lounge.realtime.regions import Screen

SENT_AT_ONCE = 25

V = TypeVar("V", bound=Viewer)


class Screens(Protocol):
    """Every viewer's screen at one moment."""

    @property
    def involved(self) -> Collection[int]:
        """The users who are sent their screens first, such as a table's players."""

    def of(self, user_id: int | None, origin: str) -> Screen | None:
        """In the active language. None for a viewer who connected after these were read."""


class Audience:
    def __init__(self, spawn: Callable[[Coroutine[Any, Any, None]], object]) -> None:
        self.shown: dict[Viewer, Screen | str] = {}
        """Until a viewer is first shown anything, the digests of what its page came with."""
        self.connections = Connections()
        self._spawn = spawn
        self._for_crowd: _Update | None = None
        """The newest update, while `_show_crowd` is running."""

    def add(self, viewer: Viewer, seen: str) -> None:
        self.shown[viewer] = seen
        if viewer.user_id:
            self.connections.add(viewer.user_id, viewer)

    def remove(self, viewer: Viewer, missed: bool = False) -> None:
        if self.shown.pop(viewer, None) is not None and viewer.user_id:
            self.connections.remove(viewer.user_id, viewer, missed)

    async def show_to(self, viewer: Viewer, screens: Screens) -> None:
        await self._send([viewer], _Update(screens))

    async def show(self, screens: Screens) -> None:
        """Send each viewer the parts of their page that have changed.

        With many viewers, those not `involved` are sent theirs in the background, and skip an
        update if a newer one comes first.
        """
        update, viewers = _Update(screens), list(self.shown)
        if self._for_crowd or len(viewers) > SENT_AT_ONCE:
            if not self._for_crowd:
                self._spawn(self._show_crowd())
            self._for_crowd, sockets = update, self.connections.sockets
            viewers = [one for user in screens.involved for one in sockets.get(user, ())]
        await self._send(viewers, update)

    async def hear(self, message: Message) -> bool:
        """Act on a message that any page's topic may carry. False for any other."""
        match message:
            case Show(but=but):
                async for viewer in with_pauses(self.shown):
                    if viewer.user_id not in but:
                        await viewer.push(message.for_reader(viewer.language))
            case GoTo(user_id, address):
                for viewer in list(self.connections.sockets.get(user_id, ())):
                    await viewer.push(regions.go_to(address))
            case Disconnect():
                for viewer in list(self.shown):
                    viewer.hang_up()
            case _:
                return False
        return True

    async def _show_crowd(self) -> None:
        try:
            began_with = None
            while self._for_crowd is not began_with:
                began_with = self._for_crowd
                async for viewer in with_pauses(self.shown):
                    assert self._for_crowd is not None
                    await self._send([viewer], self._for_crowd)
        finally:
            self._for_crowd = None

    async def _send(self, viewers: list[Viewer], update: _Update) -> None:
        for language in {viewer.language for viewer in viewers}:
            readers = [viewer for viewer in viewers if viewer.language == language]
            with switched_to(language):
                frames = [(viewer, self._advance(viewer, update)) for viewer in readers]
            for viewer, html in frames:
                if html:
                    await viewer.push(html)

    def _advance(self, viewer: Viewer, update: _Update) -> str:
        """Note that the viewer has their new screen, and give the HTML that makes it so."""
        before = self.shown.get(viewer)
        if before is None or not (screen := update.screens.of(viewer.user_id, viewer.origin)):
            return ""
        self.shown[viewer] = screen
        return update.between(before, screen)


class _Update:
    """Works out each change once, for all the viewers who share it."""

    def __init__(self, screens: Screens) -> None:
        self.screens = screens
        self._changes: dict[tuple[int, int], tuple[Screen, str]] = {}

    def between(self, before: Screen | str, now: Screen) -> str:
        if isinstance(before, str):
            return regions.first_frame(before, now)
        if (key := (id(before), id(now))) not in self._changes:
            # Keeping the earlier screen keeps its id from being used again.
            self._changes[key] = before, regions.changes(before, now)
        return self._changes[key][1]


async def with_pauses(viewers: Iterable[V]) -> AsyncIterator[V]:
    """Yield to the event loop now and then. A send never does, so a crowd would block it."""
    for number, viewer in enumerate(list(viewers), 1):
        yield viewer
        if number % SENT_AT_ONCE == 0:
            await asyncio.sleep(0)
