"""A running count of the results at an apartment's tables, so that each game is read only once.

The games are the truth. A table's tally can be thrown away at any time, and is then made again.
"""

from __future__ import annotations

from collections import Counter
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.db import transaction
from django.db.models import OuterRef, Subquery

from accounts.models import User
from lounge.home.models import Apartment, HomeTable
from lounge.lib import locks
from lounge.tables.models import Game, Player

FORMER_PLAYER = 0


class Outcome(NamedTuple):
    """The people in a game that somebody won, by user id. With no winners, the house won it."""

    people: tuple[int, ...]
    """One for each seat, so a guest who signed in as their opponent is there twice."""
    winners: tuple[int, ...]


def read(apartment: Apartment) -> Counter[Outcome]:
    outcomes: Counter[Outcome] = Counter()
    last_won = _last_won(apartment)
    for home in HomeTable.objects.filter(pk__in=last_won):
        is_behind = last_won[home.pk] > home.tallied_to
        outcomes += _catch_up(home.pk) if is_behind else _stored(home)
    return outcomes


def forget(guest: User, member: User) -> None:
    """Throw away each tally with this guest in it, since their games are now the member's."""
    played_at = Player.objects.filter(user__in=[guest, member]).values("game__table")
    homes = HomeTable.objects.filter(table__in=played_at)
    for home in locks.lock(homes):
        if any(guest.pk in outcome.people for outcome in _stored(home)):
            HomeTable.objects.filter(pk=home.pk).update(tally=[], tallied_to=0)


def _last_won(apartment: Apartment) -> dict[int, int]:
    """By table id, the first step of the last game that was won there."""
    won = Game.objects.filter(table=OuterRef("table"), ending=Game.Ending.WON)
    last = Subquery(won.order_by("-first_step").values("first_step")[:1])
    steps = apartment.tables.order_by("pk").values_list("pk", last)
    return {pk: step for pk, step in steps if step}


def _stored(home: HomeTable) -> Counter[Outcome]:
    return Counter({Outcome(tuple(people), tuple(won)): times for people, won, times in home.tally})


@transaction.atomic
def _catch_up(table_id: int) -> Counter[Outcome]:
    """A table's games end in the order of their steps, so one number says which are counted."""
    home = locks.lock_one(HomeTable(pk=table_id))
    outcomes = _stored(home)
    players = Player.objects.filter(
        game__table=table_id, game__first_step__gt=home.tallied_to, game__ending=Game.Ending.WON
    )
    seats = players.order_by("game__first_step").values_list(
        "game__first_step", "house", "user", "won"
    )
    for step, of_game in groupby(seats, itemgetter(0)):
        people = [(user or FORMER_PLAYER, won) for _, house, user, won in of_game if not house]
        people.sort()
        winners = tuple(user for user, won in people if won)
        outcomes[Outcome(tuple(user for user, _ in people), winners)] += 1
        home.tallied_to = step
    home.tally = [[*outcome, times] for outcome, times in outcomes.items()]
    home.save(update_fields=["tally", "tallied_to"])
    return outcomes
