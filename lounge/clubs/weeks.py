"""The coming weeks of a club's nights.

A weekly night is a chain, in which each night follows the one before. A later week is worked out
from the last of them, and is stored only when an organiser changes it.
"""

from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from lounge.clubs import finding
from lounge.clubs.models import Club
from lounge.nights import repeats
from lounge.nights.changes import changing
from lounge.nights.models import Night

WEEKS_AHEAD = 13


class Week(NamedTuple):
    night: Night
    later: int = 0
    """How many weeks after that night it is. With 0, it is the night itself."""

    @property
    def starts_at(self) -> datetime:
        assert self.night.starts_at
        if not self.later:
            return self.night.starts_at
        return repeats.next_start(self.night, repeats.WEEK) + (self.later - 1) * repeats.WEEK

    @property
    def is_waiting(self) -> bool:
        return bool(self.night.repeat) if self.later else self.night.phase == Night.Phase.WAITING

    @property
    def is_skipped(self) -> bool:
        """Only while it is still to come, and its series goes on."""
        night = self.night
        is_off = not self.later and night.phase == Night.Phase.CANCELLED and not night.started_at
        return is_off and bool(night.repeat) and self.starts_at > timezone.now()

    def stored(self) -> Night:
        """Its own night, made now if need be, with those that lead up to it."""
        night = self.night
        for _ in range(self.later):
            with changing(night) as current:
                night = repeats.following(current, repeats.WEEK)
        return night


def coming(club: Club) -> list[Week]:
    """Soonest first, with any night that is on and the weeks that are skipped."""
    now = timezone.now()
    skipped = Q(starts_at__gt=now, started_at=None, repeat=Night.Repeat.WEEKLY)
    nights = finding.nights(club).filter(Q(ended_at=None) | skipped)
    weeks = []
    for night in nights.select_related("following"):
        weeks.append(Week(night))
        if night.repeat and not hasattr(night, "following"):
            later = (Week(night, count) for count in range(1, WEEKS_AHEAD))
            weeks += [one for one in later if one.starts_at < now + WEEKS_AHEAD * repeats.WEEK]
    return sorted(weeks, key=lambda week: week.starts_at)


def find(night: Night, later: int) -> Week:
    """The same week, counted from the nearest stored night. A page may know of an earlier one."""
    chain = [night, *islice(after(night), later)]
    return Week(chain[-1], later + 1 - len(chain))


def after(night: Night) -> Iterator[Night]:
    """The later nights of its series that are stored."""
    if following := Night.objects.filter(follows=night).first():
        yield following
        yield from after(following)
