"""The same night on another day."""

from __future__ import annotations

from datetime import timedelta

from django.utils import timezone

from lounge.nights.models import Night

WEEK = timedelta(weeks=1)
EVERY: dict[str, timedelta] = {Night.Repeat.DAILY: timedelta(days=1), Night.Repeat.WEEKLY: WEEK}
_COPIED = (
    *("name", "organiser_id", "rounds", "listed", "rated", "time_limit"),
    *("preset_id", "settings", "rules_name", "repeat"),
)


def make_next(night: Night) -> None:
    """If this night repeats, put the next in the calendar."""
    if night.repeat:
        following(night, EVERY[night.repeat])


def following(night: Night, gap: timedelta) -> Night:
    """The night after one that is `changing`, made now if need be."""
    # In local time, so that eight o'clock stays eight when the clocks change.
    at = timezone.localtime(night.starts_at or night.started_at or night.made_at)
    at = at.replace(second=0, microsecond=0) + gap
    while at <= timezone.now():
        at += gap
    same = {name: getattr(night, name) for name in _COPIED}
    times = {"starts_at": at, "due_at": at}
    return Night.objects.get_or_create(follows=night, defaults=same | times)[0]
