"""The few events that are also alerts. Nothing else ever reaches a closed page."""

from datetime import datetime
from typing import NamedTuple

from accounts.events import Event
from lounge.alerts.models import Kind, club_switch
from lounge.clubs import notices as clubs
from lounge.clubs.finding import club_of
from lounge.hall import notices as hall
from lounge.nights import notices as nights
from lounge.nights.models import Night
from lounge.solo import notices as solo
from lounge.tables import notices as tables

ALERTS: dict[type[Event], Kind] = {
    nights.StartingSoon: Kind.NIGHT,
    nights.Moved: Kind.NIGHT,
    nights.Cancelled: Kind.NIGHT,
    nights.BackOn: Kind.NIGHT,
    clubs.NightSoon: Kind.NIGHT,
    clubs.Calling: Kind.CLUB,
    hall.Challenged: Kind.GAME,
    hall.Invited: Kind.GAME,
    solo.DealSent: Kind.GAME,
    solo.DealPlayed: Kind.DEAL,
    tables.TableFilled: Kind.TABLE,
    clubs.SatDown: Kind.TABLE,
}


class Alert(NamedTuple):
    address: str
    """What a tap opens."""
    tag: str
    """A later alert with the same tag replaces this one."""
    switches: list[str]
    """Turning off any of these stops it."""
    until: datetime | None
    any_hour: bool


def alert_for(event: Event) -> Alert:
    kind, subject = ALERTS[type(event)], getattr(event, "subject", None)
    club, night = club_of(subject), subject if isinstance(subject, Night) else None
    link = club.get_absolute_url() if club else event.link()
    # With no page of its own, it opens the lounge, where its notice has the button to answer.
    about = link or getattr(getattr(event, "who", None), "pk", "")
    # Word of a night is stale at its start, unless it is that the night is off.
    is_off = isinstance(event, nights.Cancelled)
    return Alert(
        address=link or "/",
        tag=f"{kind}:{about}",
        switches=[kind, club_switch(club.pk)] if club else [kind],
        until=night.starts_at if night and not is_off else None,
        # A club's night invites everybody. Any other is one that this person chose to join.
        any_hour=bool(night and not club),
    )
