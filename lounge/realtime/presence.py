"""Who is at a live page. Each process knows of its own sockets, and lists them in the database
where other processes need to know too. So it needs no Redis, and a dead process's rows lapse."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Set
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Protocol
from uuid import UUID, uuid4

from django.db import IntegrityError
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from lounge.lib.querysets import compiled_once
from lounge.realtime.bus import Bus
from lounge.realtime.database import Database
from lounge.realtime.messages import Changed
from lounge.realtime.models import CHECK_IN, LAPSES_AFTER, PAGE_LOAD, Presence

# A browser pings every couple of seconds while a table is quiet, as it is on its own turn.
SILENT_AFTER = 5
# A page that is only being refreshed is back sooner than this.
DROPPED_AFTER = 2
RENEW_SECONDS = 6
CLEARED_AFTER = timedelta(minutes=10)

Listing = tuple[str, int]
"""A page's topic, and the id of a user who is at that page."""


class Viewer(Protocol):
    user_id: int | None
    origin: str
    language: str
    pinged_at: float | None
    """None for a client that has never pinged, whose silence therefore means nothing."""

    async def push(self, html: str) -> None: ...

    def hang_up(self) -> None: ...


class Connections:
    """The users who have one page open on this process, by socket or by polling."""

    def __init__(self) -> None:
        self.sockets: dict[int, set[Viewer]] = {}
        self.came_at: dict[int, float] = {}
        """When each user's present run of sockets or polls began."""
        self._gone_at: dict[int, float] = {}
        self._polled_at: dict[int, float] = {}

    def add(self, user_id: int, viewer: Viewer) -> None:
        self._note_coming(user_id)
        self._polled_at.pop(user_id, None)
        self.sockets.setdefault(user_id, set()).add(viewer)

    def note_poll(self, user_id: int) -> None:
        self._note_coming(user_id)
        self._polled_at[user_id] = time.time()

    def remove(self, user_id: int, viewer: Viewer, missed: bool) -> None:
        """Only someone who would be `missed` counts as dropped afterwards."""
        self.sockets[user_id].remove(viewer)
        if not self.sockets[user_id]:
            del self.sockets[user_id]
        if not self.has(user_id):
            del self.came_at[user_id]
            if missed:
                self._gone_at[user_id] = time.time()

    def has(self, user_id: int | None) -> bool:
        return user_id in self._polled_at or user_id in self.sockets

    def hears(self, user_id: int | None) -> bool:
        """Whether this user has a socket here, or a polling page, that has not gone silent."""
        recently = time.time() - SILENT_AFTER
        return self._polled_at.get(user_id or 0, 0) >= recently or any(
            (one.pinged_at or recently) >= recently for one in self.sockets.get(user_id or 0, ())
        )

    def has_lost(self, user_id: int | None) -> bool:
        """Whether this user's connection to this process has closed or gone silent."""
        return user_id in self._gone_at or (self.has(user_id) and not self.hears(user_id))

    def take_dropped(self) -> list[int]:
        """The users whose last socket closed a little while ago, each given once."""
        long_ago = time.time() - DROPPED_AFTER
        dropped = [user_id for user_id, at in self._gone_at.items() if at < long_ago]
        for user_id in dropped:
            del self._gone_at[user_id]
        return dropped

    def _note_coming(self, user_id: int) -> None:
        if not self.hears(user_id):
            self.came_at[user_id] = time.time()
        self._gone_at.pop(user_id, None)


class Reporter:
    """Stores who has a socket on this process, and publishes `Changed` when that changes."""

    def __init__(self, database: Database, bus: Bus) -> None:
        self.topics: dict[Connections, str] = {}
        """The topic under which each page's people are listed."""
        self._database, self._bus, self._process = database, bus, uuid4()
        self._last_seen: dict[Listing, float] = {}
        self._reported: Set[Listing] = set()
        self._renew_at = 0.0
        self._lock = asyncio.Lock()

    def lists(self, topic: str, user_id: int) -> bool:
        """Whether this process has them stored as being there. Any thread may ask."""
        return (topic, user_id) in self._reported

    async def report(self) -> None:
        async with self._lock:
            now = time.monotonic()
            recent = {one: at for one, at in self._last_seen.items() if at > now - DROPPED_AFTER}
            self._last_seen = recent | {
                (topic, user): now for page, topic in self.topics.items() for user in page.sockets
            }
            here = set(self._last_seen)
            if (changed := here ^ self._reported) or (here and now >= self._renew_at):
                await self._database.run(store, self._process, here)
                self._reported, self._renew_at = here, now + RENEW_SECONDS
                for topic in {topic for topic, _ in changed}:
                    self._bus.publish(topic, Changed())


def store(process: UUID, here: Set[Listing]) -> None:
    """Make these the people whom a process lists, and renew them."""
    now, ours = timezone.now(), Presence.objects.filter(process=process)
    known = {(topic, user): pk for pk, topic, user in ours.values_list("pk", "topic", "user")}
    if gone := known.keys() - here:
        ours.filter(pk__in=[known[one] for one in gone]).delete()
        # Their socket has closed since the page load that opened it.
        for left in {topic for topic, _ in gone}:
            leavers = [user for topic, user in gone if topic == left]
            Presence.objects.filter(process=PAGE_LOAD, topic=left, user__in=leavers).delete()
    arrivals = here - known.keys()
    # Someone may be deleted just as they arrive; the next report will do without them.
    users = User.objects.only("pk").in_bulk([user for _, user in arrivals])
    with suppress(IntegrityError):
        Presence.objects.bulk_create(
            Presence(process=process, topic=topic, user_id=user)
            for topic, user in arrivals
            if user in users
        )
    if ours.filter(seen_at__lt=now - timedelta(seconds=RENEW_SECONDS - 1)).update(seen_at=now):
        delete_lapsed()


def delete_lapsed() -> None:
    Presence.objects.filter(seen_at__lt=timezone.now() - CLEARED_AFTER).delete()


def store_page_load(topic: str, user_id: int) -> bool:
    """Gives whether they have only just come. It writes only when their row is getting old."""
    seen_at = dict(_last_seen(topic, user_id))
    if PAGE_LOAD not in seen_at or seen_at[PAGE_LOAD] <= timezone.now() - LAPSES_AFTER:
        _renew(topic, PAGE_LOAD, user_id)
    return not seen_at


def check_in(topic: str, user_id: int) -> None:
    """List someone for a full minute. Unlike a page load, it does not end with their socket."""
    _renew(topic, CHECK_IN, user_id)


@compiled_once
def _last_seen(topic: str, user_id: int) -> QuerySet[Presence, tuple[UUID, datetime]]:
    return Presence.objects.at(topic).filter(user=user_id).values_list("process", "seen_at")


def _renew(topic: str, process: UUID, user_id: int) -> None:
    Presence.objects.bulk_create(
        [Presence(topic=topic, process=process, user_id=user_id)],
        update_conflicts=True,
        unique_fields=["topic", "process", "user"],
        update_fields=["seen_at"],
    )
