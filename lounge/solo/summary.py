"""A person's play alone in a few numbers, for their profile."""

from __future__ import annotations

from typing import NamedTuple

from django.utils import timezone

from accounts.models import User
from lounge.solo.daily import results
from lounge.solo.ladder import progress


class Summary(NamedTuple):
    stars: int
    most_stars: int
    stops_won: int
    stops: int
    streak: int


def summary(user: User) -> Summary:
    trip = progress.of(user.pk)
    streak = results.streak(results.days_played(user), timezone.localdate())
    return Summary(trip.stars, trip.most_stars, trip.stops_won, len(trip.stops), streak)
