"""An apartment's wall: the scoreboard of its tables, with names."""

from datetime import datetime
from itertools import combinations
from typing import NamedTuple

from django.db.models import Q

from accounts.models import User
from lounge.home.models import Apartment
from lounge.tables import scores
from lounge.tables.models import Player

MOST_NAMES = 20
MOST_RIVALRIES = 15


class Row(NamedTuple):
    user: User
    wins: int
    played: int


class Rivalry(NamedTuple):
    leader: User
    other: User
    score: scores.Score


class Wall(NamedTuple):
    games: int
    house_wins: int
    rows: list[Row]
    rivalries: list[Rivalry]


def read(apartment: Apartment) -> Wall:
    board = scores.at_tables(list(apartment.tables.values_list("pk", flat=True)))
    totals = board.people
    people = _existing(sorted(totals, key=lambda pk: (-totals[pk].won, -totals[pk].played, pk)))
    rows = [Row(user, totals[user.pk].won, totals[user.pk].played) for user in people]
    return Wall(board.games, board.house_wins, rows, _rivalries(board, people))


def forget_where_played(user: User, since: datetime) -> None:
    """Have these walls counted again, because a guest's games there have become this user's."""
    plays = Player.objects.filter(user=user, game__dealt_at__gte=since)
    scores.forget(Q(first_table__home__apartment__in=plays.values("game__table__home__apartment")))


def _existing(ranked: list[int]) -> list[User]:
    """The first of these people whose accounts have not been deleted, in order."""
    people: list[User] = []
    while ranked and len(people) < MOST_NAMES:
        batch, ranked = ranked[:MOST_NAMES], ranked[MOST_NAMES:]
        found = User.objects.in_bulk(batch)
        people += [found[pk] for pk in batch if pk in found]
    return people[:MOST_NAMES]


def _rivalries(board: scores.Scoreboard, people: list[User]) -> list[Rivalry]:
    """The longest first. Of two people who are level, the older account is named first."""
    rivalries = []
    for one, other in combinations(sorted(people, key=lambda user: user.pk), 2):
        score = board.score(one.pk, other.pk)
        if score.below > score.above:
            rivalries.append(Rivalry(other, one, board.score(other.pk, one.pk)))
        elif score.above:
            rivalries.append(Rivalry(one, other, score))
    rivalries.sort(key=lambda pair: -pair.score.above - pair.score.below)
    return rivalries[:MOST_RIVALRIES]
