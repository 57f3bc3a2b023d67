"""The household's scores, counted from the games played at its tables."""

from __future__ import annotations

from collections import Counter
from itertools import islice, product
from typing import NamedTuple

from accounts.models import User
from lounge.home import tally
from lounge.home.models import Apartment

MOST_NAMES = 20
MOST_RIVALRIES = 15


class Score(NamedTuple):
    name: str
    avatar: str
    wins: int
    played: int
    id: int


class Rivalry(NamedTuple):
    """In games that both played, how often each won and the other did not."""

    leader: str
    leader_wins: int
    other: str
    other_wins: int
    leader_id: int
    other_id: int


class Wall(NamedTuple):
    games: int
    house_wins: int
    scores: list[Score]
    rivalries: list[Rivalry]


def read(apartment: Apartment) -> Wall:
    outcomes = tally.read(apartment)
    played: Counter[int] = Counter()
    wins: Counter[int] = Counter()
    beat: Counter[tuple[int, int]] = Counter()
    for outcome, times in outcomes.items():
        present = set(outcome.people)
        beat_only_themself = len(present) == 1 and len(outcome.people) > 1
        winners = set() if beat_only_themself else set(outcome.winners)
        played.update(dict.fromkeys(present, times))
        wins.update(dict.fromkeys(winners, times))
        beat.update(dict.fromkeys(product(winners, present - winners), times))
    people = _still_here(sorted(played, key=lambda user: (-wins[user], -played[user], user)))
    return Wall(
        games=outcomes.total(),
        house_wins=sum(times for outcome, times in outcomes.items() if not outcome.winners),
        scores=[
            Score(one.name, one.avatar, wins[pk], played[pk], pk) for pk, one in people.items()
        ],
        rivalries=_rivalries(beat, people),
    )


def _still_here(ranked: list[int]) -> dict[int, User]:
    """The first of these people whose accounts have not been deleted, in order."""
    people: dict[int, User] = {}
    while ranked and len(people) < MOST_NAMES:
        batch, ranked = ranked[:MOST_NAMES], ranked[MOST_NAMES:]
        found = User.objects.in_bulk(batch)
        people |= {pk: found[pk] for pk in batch if pk in found}
    return dict(islice(people.items(), MOST_NAMES))


def _rivalries(beat: Counter[tuple[int, int]], people: dict[int, User]) -> list[Rivalry]:
    met = [(a, b) for a, b in beat if a in people and b in people]
    # Each pair once: the leader first, or the longer-standing member when they are level.
    pairs = [(a, b) for a, b in met if (beat[a, b], b) > (beat[b, a], a)]
    pairs.sort(key=lambda pair: (-beat[pair] - beat[pair[1], pair[0]], pair))
    return [
        Rivalry(people[a].name, beat[a, b], people[b].name, beat[b, a], a, b)
        for a, b in pairs[:MOST_RIVALRIES]
    ]
