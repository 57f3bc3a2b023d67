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


class Feed:
    """Keeps one page's audience up to date, for as long as it has one."""

    def __init__(self, runtime: Runtime, page: Source, language: str) -> None:
        self.audience = Audience(runtime.spawn)
        self.changed = asyncio.Event()
        self._runtime, self._page, self._language = runtime, page, language
        runtime.spawn(self._run())

    async def _run(self) -> None:
        runtime, page = self._runtime, self._page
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
        with translation.override(self._language):
            screens = await self._runtime.database.run(self._page.screens, user_ids)
        await self.audience.show(
            _Screens({**dict.fromkeys(user_ids, versions.OUTDATED), **screens})
        )

    def _hear(self, message: Message) -> None:
        async def act() -> None:
            if not await self.audience.hear(message):
                self.changed.set()

        self._runtime.spawn(act())


class _Screens(NamedTuple):
    by_user: Mapping[int | None, Screen]
    involved: tuple[int, ...] = ()

    def of(self, user_id: int | None, origin: str) -> Screen | None:
        return self.by_user.get(user_id)


_feeds: dict[Hashable, Feed] = {}
