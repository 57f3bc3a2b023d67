"""What the lounge page says of nights."""

from __future__ import annotations

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timeuntil

from accounts.models import User
from lounge.hall.hooks import Attraction, Rank, Suggestion
from lounge.nights import finding, listing
from lounge.nights.models import Night

TILE_ORDER = 30
SOON = timedelta(hours=6)


def suggestion(user: User | None) -> Suggestion | None:
    """A night that they are in, or else the next listed one, if it is on or soon will be."""
    if user and (night := listing.joined_by(user).first()) and _is_soon(night):
        rank = Rank.IN_PROGRESS if night.is_running else Rank.TONIGHT
        return Suggestion(rank, night.name, _when(night), "Go to it", night.get_absolute_url())
    if (night := listing.coming().first()) and _is_soon(night):
        detail = f"A Whot night · {_when(night)}"
        return Suggestion(Rank.TONIGHT, night.name, detail, "Join in", night.get_absolute_url())
    return None


def attraction(user: User | None) -> Attraction:
    night = listing.coming().first()
    detail = f"{night.name} · {_when(night)}" if night else "One link, everybody plays"
    return Attraction(TILE_ORDER, "Whot nights", detail, reverse("nights:nights"))


def address_for(typed: str) -> str | None:
    night = finding.by_code(typed)
    return night.get_absolute_url() if night else None


def _is_soon(night: Night) -> bool:
    if night.is_running:
        return True
    if night.starts_at:
        return night.starts_at < timezone.now() + SOON
    return night.made_at > timezone.now() - listing.FRESH_FOR


def _when(night: Night) -> str:
    """How long until it starts, which is the same in every time zone."""
    if night.is_running:
        return "on now"
    if night.starts_at is None or night.starts_at < timezone.now() + timedelta(minutes=1):
        return "starting soon"
    return f"in {timeuntil(night.starts_at, depth=1)}"
