"""Reading a live page from the database, once for all the sockets on it that share a language.

It is read regularly, so a lost message only delays a change, and sooner when its topic hears one.
"""

from __future__ import annotations

import asyncio
from collections.abc import Collection, Hashable, Mapping
from contextlib import suppress
from typing import NamedTuple, Protocol

from django.utils import translation

from lounge.realtime import process, versions
from lounge.realtime.audience import Audience
from lounge.realtime.messages import Message
from lounge.realtime.presence import Viewer
from lounge.realtime.regions import Screen
from lounge.realtime.runtime import Runtime


class Source(Protocol):
    """What a feed needs of a `LivePage`."""

    topic: str
    lists_viewers: bool
    read_seconds: float
    rest_seconds: float

    @property
    def feed_key(self) -> Hashable: ...

    def screens(self, user_ids: Collection[int | None]) -> Mapping[int | None, Screen]: ...


def join(page: Source, viewer: Viewer, seen: str) -> Feed:
    if (key := (page.feed_key, viewer.language)) not in _feeds:
        _feeds[key] = Feed(process.runtime(), page, viewer.language)
    feed = _feeds[key]
    feed.audience.add(viewer, seen)
    feed.changed.set()
    return feed


def running(page: Source, language: str) -> Feed | None:
    """This process's feed of a page, if its last read succeeded. Any thread may ask."""
    feed = _feeds.get((page.feed_key, language))
    return feed if feed and feed.has_read else None


class Feed:
    """Keeps one page's audience up to date, for as long as it has one."""

    def __init__(self, runtime: Runtime, page: Source, language: str) -> None:
        self.audience = Audience(runtime.spawn)
        self.changed = asyncio.Event()
        self.page = page
        self.has_read = False
        self._runtime, self._language = runtime, language
        self._changes_heard = self._changes_read = 0
        runtime.spawn(self._run())

    @property
    def is_current(self) -> bool:
        """Whether no change has been heard of since its last read began."""
        return self._changes_heard == self._changes_read

    async def _run(self) -> None:
        runtime, page = self._runtime, self.page
        runtime.bus.subscribe(page.topic, self._hear)
        if page.lists_viewers:
            runtime.presence.topics[self.audience.connections] = page.topic
        try:
            while self.audience.shown:
                await runtime.attempt(self._read())
                await asyncio.sleep(page.rest_seconds)
                with suppress(TimeoutError):
                    wait = page.read_seconds - page.rest_seconds
                    await asyncio.wait_for(self.changed.wait(), wait)
        finally:
            del _feeds[page.feed_key, self._language]
            runtime.presence.topics.pop(self.audience.connections, None)
            runtime.bus.unsubscribe(page.topic, self._hear)

    async def _read(self) -> None:
        # First, so that whoever has just come finds themselves among those present.
        await self._runtime.presence.report()
        self.changed.clear()
        user_ids = frozenset(viewer.user_id for viewer in self.audience.shown)
        heard, screens = self._changes_heard, None
        try:
            with translation.override(self._language):
                screens = await self._runtime.database.run(self.page.screens, user_ids)
        finally:
            self.has_read, self._changes_read = screens is not None, heard
        await self.audience.show(
            _Screens({**dict.fromkeys(user_ids, versions.OUTDATED), **screens})
        )

    def _hear(self, message: Message) -> None:
        async def act() -> None:
            if not await self.audience.hear(message):
                self.changed.set()

        self._changes_heard += 1
        self._runtime.spawn(act())


class _Screens(NamedTuple):
    by_user: Mapping[int | None, Screen]
    involved: tuple[int, ...] = ()

    def of(self, user_id: int | None, origin: str) -> Screen | None:
        return self.by_user.get(user_id)


_feeds: dict[Hashable, Feed] = {}
