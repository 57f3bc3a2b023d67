"""What other apps may ask about ratings."""

from collections.abc import Iterable
from typing import NamedTuple

from lounge.ratings import strength
from lounge.ratings.models import Rating


class Rated(NamedTuple):
    points: int
    provisional: bool
    games: int


UNRATED = Rated(strength.START.points, provisional=True, games=0)


def ratings_of(user_ids: Iterable[int]) -> dict[int, Rated]:
    """Each user's rating, in one query. A guest, or a member with no rated game, is UNRATED."""
    found = dict.fromkeys(user_ids, UNRATED)
    rows = Rating.objects.filter(user__in=list(found))
    for user_id, mu, sigma, games in rows.values_list(
        "user", "latest__mu", "latest__sigma", "latest__games"
    ):
        estimate = strength.Estimate(mu, sigma)
        found[user_id] = Rated(estimate.points, estimate.provisional, games)
    return found
