"""Who is told of a change to a night. Call these inside `changing`."""

from accounts import notices
from accounts.events import Event
from accounts.models import User
from lounge.nights import attendance
from lounge.nights.kinds import kind_of
from lounge.nights.models import Entrant, Night
from lounge.nights.notices import (
    ListingChanged,
    Moved,
    Renamed,
    StartingSoon,
    TermsChanged,
)

TERMS = ("rounds", "time_limit", "rated", "repeat")


def named(night: Night, by: User | None) -> User | None:
    """An event's `who`. Staff are not named, unless the night is their own."""
    return None if by and by.is_staff and by.pk not in kind_of(night).organisers else by


def everyone(night: Night, event: Event, but: User | None = None) -> None:
    """Tell those who have joined, and the organiser."""
    joined = night.entrants.filter(status=Entrant.Status.IN).values_list("user", flat=True)
    untold = (None, but and but.pk)
    notices.tell_all([pk for pk in {*joined, night.organiser_id} if pk not in untold], event)


def the_invited(night: Night, event: Event, but: User | None = None) -> None:
    """As `everyone`, unless the night is for a group, whose people need not join it."""
    if (people := kind_of(night).people) is None:
        everyone(night, event, but)
    else:
        notices.tell_all([pk for pk in people if pk and pk != (but and but.pk)], event)


def the_absent(night: Night, event: Event, but: User | None = None) -> None:
    """For what the night's own page shows anyway."""
    notices.tell_all(
        attendance.absent(night).exclude(user=but).values_list("user", flat=True), event
    )


def of_edit(before: Night, night: Night, by: User | None) -> None:
    who = named(night, by)
    if night.starts_at != before.starts_at:
        night.entrants.update(reminded=False)
        notices.withdraw_from_all(StartingSoon, night)
        the_invited(night, Moved(night, who), by)
    if night.name != before.name:
        everyone(night, Renamed(night, who, before.name), by)
    if night.listed != before.listed:
        everyone(night, ListingChanged(night, who), by)
    if fields := [name for name in TERMS if getattr(night, name) != getattr(before, name)]:
        everyone(night, TermsChanged(night, who, fields), by)
