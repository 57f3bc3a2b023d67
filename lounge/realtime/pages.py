"""A live page whose regions are read from the database.

One read serves every socket that this process has on the page. It is made now and then, so a lost
message only delays a change, and sooner when `Changed` is published on the page's topic.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from typing import NamedTuple

from lounge.realtime import process
from lounge.realtime.audience import Audience
from lounge.realtime.messages import Message
from lounge.realtime.regions import Screen
from lounge.realtime.runtime import Runtime
from lounge.realtime.sockets import LiveSocket

# Runs on a thread. It is given the viewers' user ids, with None for strangers.
Reader = Callable[[frozenset[int | None]], Mapping[int | None, Screen]]


class Page(NamedTuple):
    topic: str
    new_reader: Callable[[], Reader]
    """Called when the page gets its first viewer here, so a reader may keep state."""
    look_seconds: float = 5
    rest_seconds: float = 0.2
    """The least time between two reads, so that a crowd arriving together costs only one."""
    lists_viewers: bool = True
    """Whether having it open is being in the place that the topic names."""
    variant: Hashable = None
    """Tells apart pages that share a topic but not a reader."""


class PageConsumer(LiveSocket):
    """A subclass sets `page`, in `admits` if it depends on the address."""

    page: Page
    _feed: _Feed | None = None

    async def opened(self) -> None:
        key = self.page.topic, self.page.variant
        if key not in _feeds:
            _feeds[key] = _Feed(process.runtime(), self.page)
        self._feed = _feeds[key]
        self._feed.audience.add(self, self.query.get("seen", ""))
        self._feed.changed.set()

    def closed(self) -> None:
        if self._feed:
            self._feed.audience.remove(self)


class _Screens(NamedTuple):
    by_user: Mapping[int | None, Screen]
    involved: tuple[int, ...] = ()

    def of(self, user_id: int | None, origin: str) -> Screen | None:
        return self.by_user.get(user_id)


class _Feed:
    """Keeps one page's audience up to date, for as long as it has one."""

    def __init__(self, runtime: Runtime, page: Page) -> None:
        self.audience = Audience(runtime.spawn)
        self.changed = asyncio.Event()
        self._runtime, self._page, self._read = runtime, page, page.new_reader()
        runtime.spawn(self._run())

    async def _run(self) -> None:
        runtime, page = self._runtime, self._page
        runtime.bus.subscribe(page.topic, self._hear)
        if page.lists_viewers:
            runtime.presence.places[self.audience.connections] = page.topic
        try:
            while self.audience.shown:
                await runtime.attempt(self._look())
                await asyncio.sleep(page.rest_seconds)
                with suppress(TimeoutError):
                    wait = page.look_seconds - page.rest_seconds
                    await asyncio.wait_for(self.changed.wait(), wait)
        finally:
            del _feeds[page.topic, page.variant]
            runtime.presence.places.pop(self.audience.connections, None)
            runtime.bus.unsubscribe(page.topic, self._hear)

    async def _look(self) -> None:
        # First, so that whoever has just come finds themselves among those present.
        await self._runtime.presence.report()
        self.changed.clear()
        user_ids = frozenset(viewer.user_id for viewer in self.audience.shown)
        await self.audience.show(_Screens(await self._runtime.database.run(self._read, user_ids)))

    def _hear(self, message: Message) -> None:
        async def act() -> None:
            if not await self.audience.hear(message):
                self.changed.set()

        self._runtime.spawn(act())


_feeds: dict[tuple[str, Hashable], _Feed] = {}
