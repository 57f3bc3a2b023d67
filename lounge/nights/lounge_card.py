"""What the lounge page says of nights."""

from datetime import timedelta
from functools import cached_property

from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from lounge.hall.lounge_cards import LoungeCard, Rank, Suggestion, Tile
from lounge.nights import finding, listing
from lounge.nights.models import Night

SOON = timedelta(hours=6)


class NightsCard(LoungeCard):
    @cached_property
    def next_listed(self) -> Night | None:
        return listing.coming().first()

    def suggestion(self) -> Suggestion | None:
        """A night that they are in, or else the next listed one, if it is on or soon will be."""
        if self.user and (night := listing.joined_by(self.user).first()) and is_soon(night):
            rank = Rank.IN_PROGRESS if night.is_running else Rank.TONIGHT
            detail, button = when(night), _("Go to it")
        elif (night := self.next_listed) and is_soon(night):
            rank = Rank.TONIGHT
            detail, button = _("A Whot night · %(when)s") % {"when": when(night)}, _("Join in")
        else:
            return None
        return Suggestion(rank, night.name, detail, button, night.get_absolute_url())

    def tile(self) -> Tile:
        night = self.next_listed
        detail = f"{night.name} · {when(night)}" if night else _("One link, everybody plays")
        return Tile(30, _("Whot nights"), detail, reverse("nights:nights"))

    def address_for(self, typed: str) -> str | None:
        night = finding.by_code(typed)
        return night.get_absolute_url() if night else None


def is_soon(night: Night) -> bool:
    if night.is_running:
        return True
    if night.starts_at:
        return night.starts_at < timezone.now() + SOON
    return night.made_at > timezone.now() - listing.FRESH_FOR


def when(night: Night) -> str:
    """How long until it starts, which is the same in every time zone."""
    if night.is_running:
        return _("On now")
    if night.starts_at is None or night.starts_at < timezone.now() + timedelta(minutes=1):
        return _("Starting soon")
    return _("Starts in %(time)s") % {"time": timeuntil(night.starts_at, depth=1)}
