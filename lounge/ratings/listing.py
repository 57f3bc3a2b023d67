"""The ratings list: established players who have played lately."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from accounts.models import User
from lounge.lib.querysets import Ago, compiled_once, counted
from lounge.ratings import calculation, lookup
from lounge.ratings.models import Entry, Rating

ACTIVE_FOR = timedelta(days=30)


class Row(NamedTuple):
    place: int
    user: User
    points: int


class Ranking(NamedTuple):
    """A member's rating, with their place in the list or what keeps them off it."""

    rated: lookup.Rated
    place: int | None
    opponents_to_meet: int


def top(most: int) -> list[Row]:
    leaders = _listed().select_related("user").order_by("-points", "user_id")[:most]
    return [Row(place, one.user, one.points) for place, one in enumerate(leaders, start=1)]


def with_rankings() -> QuerySet[User]:
    """Every user, read with all that `ranking_of` needs."""
    points = OuterRef("rating__points")
    above = _listed().filter(Q(points__gt=points) | Q(user__lt=OuterRef("pk")), points__gte=points)
    return User.objects.select_related("rating__latest").annotate(above=Subquery(counted(above)))


def ranking_of(user: User) -> Ranking | None:
    """Of a user from `with_rankings`. None until they have a rated game that counts."""
    if not (hasattr(user, "rating") and user.rating.latest.games):
        return None
    rating, latest = user.rating, user.rating.latest
    is_listed = rating.qualified and rating.played_at >= timezone.now() - ACTIVE_FOR
    return Ranking(
        lookup.Rated(rating.points, latest.estimate.provisional, latest.games),
        user.above + 1 if is_listed else None,  # type: ignore[attr-defined]
        calculation.OPPONENTS_TO_BE_LISTED - len(latest.met),
    )


def history_of(user_id: int, most: int) -> list[tuple[datetime, int]]:
    """Their rating before and after each of their latest games, oldest first."""
    games = _latest(user_id, most=most)[::-1]
    before = [(at, round(mu) - change) for at, mu, change in games[:1]]
    return before + [(at, round(mu)) for at, mu, _ in games]


@compiled_once
def _latest(user_id: int, *, most: int) -> QuerySet[Entry, Any]:
    entries = Entry.objects.filter(user=user_id, counts=True).order_by("-at", "-game_id")
    return entries.values_list("at", "mu", "change")[:most]


def _listed() -> QuerySet[Rating]:
    return Rating.objects.filter(
        qualified=True, played_at__gte=Ago(ACTIVE_FOR), user__is_active=True
    )
