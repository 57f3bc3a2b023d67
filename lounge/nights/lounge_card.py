"""What the lounge page says of nights."""

from datetime import timedelta
from functools import cached_property

from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from accounts.facts import Fact
from lounge.hall.lounge_cards import FACTS, LoungeCard, Rank, Suggestion, Tile
from lounge.lib.querysets import compiled_once
from lounge.nights import finding, listing
from lounge.nights.models import Entrant, Night

SOON = timedelta(hours=6)

_HAS_JOINED = Fact(FACTS, lambda user: Entrant.objects.filter(user=user, night__ended_at=None))
_ANY_IS_LISTED = Fact(FACTS, lambda _: Night.objects.unfinished().filter(listed=True))

_next_listed = compiled_once(lambda: listing.coming()[:1])


class NightsCard(LoungeCard):
    @cached_property
    def next_listed(self) -> Night | None:
        if self.user and not _ANY_IS_LISTED.holds_for(self.user):
            return None
        return _next_listed.first()

    def suggestion(self) -> Suggestion | None:
        """A night that they are in, or else the next listed one, if it is on or soon will be."""
        has_joined = self.user and _HAS_JOINED.holds_for(self.user)
        night = listing.joined_by(self.user).first() if self.user and has_joined else None
        if night and is_soon(night):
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
