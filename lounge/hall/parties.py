"""Choosing who in the queue plays whom."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

from lounge.hall import blocks
from lounge.hall.models import Seeker
from lounge.ratings import lookup

# Each member of a party must have polled this long after the last of them arrived.
CONFIRMED_AFTER = timedelta(seconds=1.5)
# How long a party is held for someone who has arrived but is not confirmed yet.
HELD_FOR = timedelta(seconds=6)

Suits = Callable[[Seeker, Seeker], bool]


def choose(queue: Sequence[Seeker], seats: int, now: datetime) -> list[Seeker]:
    """The next party from a queue that has the longest-waiting first, or none just yet."""
    apart = blocks.around([seeker.user_id for seeker in queue])
    ratings = ratings_of(queue)

    def may_meet(one: Seeker, other: Seeker) -> bool:
        return other.user_id not in apart[one.user_id]

    def can_meet_now(one: Seeker, other: Seeker) -> bool:
        arrived = max(one.steady_since, other.steady_since)
        both_heard = min(one.seen_at, other.seen_at) >= arrived + CONFIRMED_AFTER
        return both_heard and may_meet(one, other)

    party = _party(queue, seats, ratings, can_meet_now)
    if party and party != _party(queue, seats, ratings, may_meet):
        paired_at = sorted(seeker.steady_since for seeker in party)[1]
        if now < paired_at + HELD_FOR:
            return []
    return party


def ratings_of(seekers: Sequence[Seeker]) -> dict[int, float]:
    found = lookup.ratings_of(seeker.user_id for seeker in seekers)
    return {user_id: rated.points for user_id, rated in found.items()}


def closest_first(
    seeker: Seeker, others: Sequence[Seeker], ratings: dict[int, float]
) -> list[Seeker]:
    return sorted(others, key=lambda other: abs(ratings[other.user_id] - ratings[seeker.user_id]))


def _party(
    queue: Sequence[Seeker], seats: int, ratings: dict[int, float], suits: Suits
) -> list[Seeker]:
    """Whoever has waited longest and can be matched, with those nearest to them in rating."""
    for start, first in enumerate(queue):
        party = [first]
        for seeker in closest_first(first, queue[start + 1 :], ratings):
            most = 2 if any(one.head_to_head for one in (*party, seeker)) else seats
            if len(party) < most and all(suits(member, seeker) for member in party):
                party.append(seeker)
        if len(party) > 1:
            return party
    return []
