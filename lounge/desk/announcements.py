"""The banner at the top of every page.

A serving process holds the announcements in memory, so a page costs no query, and watches the clock
itself, so a start or an end reaches its sockets with no message from anywhere.
"""

from collections.abc import Mapping
from datetime import timedelta

from django.utils import timezone
from django.utils.safestring import SafeString

from lounge.desk.models import Announcement
from lounge.realtime import process, sockets
from lounge.realtime.audience import with_pauses
from lounge.realtime.runtime import Runtime
from lounge.realtime.templates import Templates

TOPIC = "announcements"
COOKIE = "dismissed"
DISMISSALS_KEPT = timedelta(days=90)
# For this long after one has ended, a page that comes back is told to take it down.
CLEARED_FOR = timedelta(days=1)

_regions = Templates("desk/regions", kept=32)
_recent: list[Announcement] = []
_pushed: list[str] = []


def for_browser(cookies: Mapping[str, str]) -> Announcement | None:
    """The most recently started announcement that is showing and has not been dismissed."""
    dismissed = _dismissed(cookies)
    return next((one for one in _known() if one.is_up and one.key not in dismissed), None)


def region_for(cookies: Mapping[str, str]) -> str:
    return region(for_browser(cookies)) if _known() else ""


def region(announcement: Announcement | None) -> SafeString:
    key, text = (announcement.key, announcement.text) if announcement else ("", "")
    return _regions.fragment("announcement", key=key, text=text)


def after_dismissing(cookies: Mapping[str, str], key: str) -> str:
    """The cookie's new value. It names only announcements that are still known."""
    dismissed = {key, *_dismissed(cookies)}
    return ".".join(one.key for one in _known() if one.key in dismissed)


async def reload(runtime: Runtime) -> None:
    _recent[:] = await runtime.database.run(_read)
    await push_if_changed()


async def push_if_changed() -> None:
    if (up := [one.key for one in _recent if one.is_up]) != _pushed:
        _pushed[:] = up
        async for socket in with_pauses(sockets.open_sockets):
            await socket.push_site_wide()


def _known() -> list[Announcement]:
    return _recent if process.running else _read()


def _read() -> list[Announcement]:
    recent = Announcement.objects.filter(ends_at__gt=timezone.now() - CLEARED_FOR)
    return list(recent.order_by("-starts_at", "-pk"))


def _dismissed(cookies: Mapping[str, str]) -> list[str]:
    return cookies.get(COOKIE, "").split(".")
