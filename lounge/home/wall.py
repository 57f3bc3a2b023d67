"""The household's scores, counted from the games played at its tables."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from django.db.models import Count, F, Q, QuerySet

from accounts.models import User
from lounge.home.models import Apartment
from lounge.tables.models import Game, Player

MOST_NAMES = 20
MOST_RIVALRIES = 15


class Score(NamedTuple):
    name: str
    avatar: str
    wins: int
    played: int


class Rivalry(NamedTuple):
    """In games that both played, how often each won and the other did not."""

    leader: str
    leader_wins: int
    other: str
    other_wins: int


class Wall(NamedTuple):
    games: int
    house_wins: int
    scores: list[Score]
    rivalries: list[Rivalry]


def games_at(apartment: Apartment) -> QuerySet[Game]:
    return Game.objects.filter(table__home__apartment=apartment, ending=Game.Ending.WON)


def read(apartment: Apartment) -> Wall:
    games = games_at(apartment)
    players = Player.objects.filter(game__in=games).order_by()
    totals = list(
        players.exclude(user=None)
        .values_list("user")
        .annotate(
            wins=Count("game", filter=Q(won=True), distinct=True),
            played=Count("game", distinct=True),
        )
        .order_by("-wins", "-played", "user")[:MOST_NAMES]
    )
    people = User.objects.in_bulk([user_id for user_id, _, _ in totals])
    return Wall(
        games=games.count(),
        house_wins=players.filter(won=True).exclude(house=None).values("game").distinct().count(),
        scores=[
            Score(people[user_id].name, people[user_id].avatar, wins, played)
            for user_id, wins, played in totals
            if user_id in people
        ],
        rivalries=_rivalries(players, people),
    )


def _rivalries(players: QuerySet[Player], people: dict[int, User]) -> list[Rivalry]:
    results = (
        players.filter(
            won=True, user__in=people, game__players__won=False, game__players__user__in=people
        )
        .values_list("user", F("game__players__user"))
        .annotate(times=Count("game", distinct=True))
    )
    beat = Counter({(winner, loser): times for winner, loser, times in results if winner != loser})
    # Each pair once: the leader first, or the longer-standing member when they are level.
    pairs = [(a, b) for a, b in beat if (beat[a, b], b) > (beat[b, a], a)]
    pairs.sort(key=lambda pair: (-beat[pair] - beat[pair[1], pair[0]], pair))
    return [
        Rivalry(people[a].name, beat[a, b], people[b].name, beat[b, a])
        for a, b in pairs[:MOST_RIVALRIES]
    ]
