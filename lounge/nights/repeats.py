"""Nights that repeat: making the next in a series, and moving one."""

from datetime import datetime, timedelta

from django.utils import timezone

from lounge.nights.models import Night

WEEK = timedelta(weeks=1)
EVERY: dict[str, timedelta] = {Night.Repeat.DAILY: timedelta(days=1), Night.Repeat.WEEKLY: WEEK}
_COPIED = (
    *("name", "organiser_id", "rounds", "listed", "rated", "time_limit"),
    *("preset_id", "settings", "rules_name", "local_words", "repeat", "zone", "kind"),
)


def make_next(night: Night) -> None:
    """If this night repeats, make the next one."""
    if night.repeat:
        following(night, EVERY[night.repeat])


def move(night: Night, to: datetime | None, *, with_later_ones: bool) -> None:
    """Change a night's start time. Call it inside `changing`."""
    slot = night.slot if night.repeat and not with_later_ones else None
    night.slot_day, night.slot_time = (slot.date(), slot.time()) if slot else (None, None)
    night.starts_at = night.due_at = to


def next_start(night: Night, gap: timedelta) -> datetime:
    # Adding to a local time keeps eight o'clock at eight when the clocks change.
    at, now = night.slot + gap, timezone.now()
    while at <= max(now, night.starts_at or now):
        at += gap
    return at


def following(night: Night, gap: timedelta) -> Night:
    """The next night in the series, made now if need be. Call it inside `changing`."""
    at = next_start(night, gap)
    same = {name: getattr(night, name) for name in _COPIED}
    times = {"starts_at": at, "due_at": at, "slot_day": at.date(), "slot_time": at.time()}
    return Night.objects.get_or_create(follows=night, defaults=same | times)[0]
