"""A person's time zone, and the one way to write a time for them or for a group.

Django's current zone stays the lounge's, because it decides where a day ends for everybody.
"""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import dateformat, timezone
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _

from accounts import sessions
from accounts.models import User

# site.js sets it.
COOKIE = "tz"
# Each style's format in this year, and in any other. times.js has the same styles.
STYLES = {
    "moment": ("D j M, H:i", "D j M Y, H:i"),
    "long": ("l j F, H:i", "l j F Y, H:i"),
    "clock": ("H:i", "H:i"),
    "day": ("j M", "j M Y"),
    "month": ("F Y", "F Y"),
}

_AREAS = (
    "Africa/",
    "America/",
    "Asia/",
    "Atlantic/",
    "Australia/",
    "Europe/",
    "Indian/",
    "Pacific/",
)
_names = cache(available_timezones)


def named(name: str) -> ZoneInfo | None:
    return ZoneInfo(name) if name and name in _names() else None


def everywhere() -> list[ZoneInfo]:
    """One zone for each city, by its name, to choose from."""
    cities = (ZoneInfo(name) for name in sorted(_names()) if name.startswith(_AREAS))
    return sorted({city(zone): zone for zone in cities}.values(), key=city)


def known(person: Any) -> ZoneInfo | None:
    """The zone that the browser of this user or stranger last gave, if it has given one."""
    return named(getattr(person, "time_zone", ""))


def of(person: Any) -> ZoneInfo:
    """Their zone, or else the lounge's."""
    return known(person) or timezone.get_default_timezone()


def for_reader(at: datetime, reader: Any, style: str = "moment") -> str:
    """In the reader's own zone. If that is not known, it is in the lounge's, and says so."""
    if known(reader) or style == "month":
        return _written(at, of(reader), style)
    return for_sharing(at, of(reader), style)


def for_sharing(at: datetime, zone: ZoneInfo, style: str = "long") -> str:
    """With its zone named, for text that people in any zone may read."""
    blanks = {"time": _written(at, zone, style), "city": city(zone)}
    return _("%(time)s (%(city)s time)") % blanks


def city(zone: ZoneInfo) -> str:
    # The sign in a name such as Etc/GMT+5 is the opposite of what people write.
    if zone.key.startswith(("Etc/GMT+", "Etc/GMT-")):
        return "GMT" + zone.key.removeprefix("Etc/GMT").translate(str.maketrans("+-", "-+"))
    return zone.key.rpartition("/")[2].replace("_", " ")


def learn(request: HttpRequest, person: Any) -> Any:
    """Give a user or stranger the zone of the browser that they are using."""
    name = request.COOKIES.get(COOKIE, "")
    if name != getattr(person, "time_zone", "") and named(name):
        person.time_zone = name
        if person.pk:
            # The page does not need it to be stored, and the next request will try again.
            with suppress(DatabaseError):
                User.objects.filter(pk=person.pk).update(time_zone=name)
    return person


class ZoneMiddleware:
    """Goes after Django's authentication. A request that never reads its user costs no query."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Any) -> HttpResponse:
        request.user = SimpleLazyObject(lambda: learn(request, sessions.get_user(request)))
        return self.get_response(request)


def _written(at: datetime, zone: ZoneInfo, style: str) -> str:
    local = at.astimezone(zone)
    is_other_year = local.year != timezone.localdate(timezone=zone).year
    return dateformat.format(local, STYLES[style][is_other_year])
