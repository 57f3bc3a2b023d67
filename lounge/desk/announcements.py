"""The banner at the top of every page.

A serving process holds the announcements in memory, so a page costs no query, and watches the clock
itself, so a start or an end reaches its sockets with no message from anywhere.
"""

from __future__ import annotations

from collections.abc import Mapping
from datetime import timedelta
from functools import lru_cache

from django.utils import timezone
from django.utils.safestring import SafeString

from lounge.desk.models import Announcement
from lounge.realtime import process, sockets
from lounge.realtime.audience import in_batches
from lounge.realtime.runtime import Runtime
from lounge.realtime.templates import render

TOPIC = "announcements"
COOKIE = "dismissed"
DISMISSALS_KEPT = timedelta(days=90)
# For this long after one has ended, a page that comes back is told to take it down.
CLEARED_FOR = timedelta(days=1)
READ_SECONDS = 5
CLOCK_SECONDS = 1

_held: list[Announcement] = []


def for_browser(cookies: Mapping[str, str]) -> Announcement | None:
    """Of those that are up and not dismissed, the last to start."""
    dismissed = _dismissed(cookies)
    return next((one for one in _known() if one.is_up and one.key not in dismissed), None)


def region_for(cookies: Mapping[str, str]) -> str:
    return region(for_browser(cookies)) if _known() else ""


def region(announcement: Announcement | None) -> SafeString:
    return _rendered(announcement.key, announcement.text) if announcement else _rendered("", "")


def after_dismissing(cookies: Mapping[str, str], key: str) -> str:
    """The cookie's new value. It names only announcements that are still known."""
    dismissed = {key, *_dismissed(cookies)}
    return ".".join(one.key for one in _known() if one.key in dismissed)


def watch(runtime: Runtime) -> None:
    shown: list[str] = []

    async def show_changes() -> None:
        if (up := [one.key for one in _held if one.is_up]) != shown:
            shown[:] = up
            async for socket in in_batches(sockets.open_sockets):
                await socket.push_site_wide()

    async def read() -> None:
        _held[:] = await runtime.database.run(_read)
        await show_changes()

    def hear(_: object) -> None:
        runtime.spawn(read())

    runtime.bus.subscribe(TOPIC, hear)
    runtime.every(READ_SECONDS, read)
    runtime.every(CLOCK_SECONDS, show_changes)


def _known() -> list[Announcement]:
    return _held if process.running else _read()


def _read() -> list[Announcement]:
    recent = Announcement.objects.filter(ends_at__gt=timezone.now() - CLEARED_FOR)
    return list(recent.order_by("-starts_at", "-pk"))


def _dismissed(cookies: Mapping[str, str]) -> list[str]:
    return cookies.get(COOKIE, "").split(".")


@lru_cache(32)
def _rendered(key: str, text: str) -> SafeString:
    return render("desk/regions/announcement.html", {"key": key, "text": text})
