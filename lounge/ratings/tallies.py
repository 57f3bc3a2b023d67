"""A player's results: against people, against each level of the house, and against one person.

They are counted when somebody looks, from where the last count stopped, so that neither the end of
a game nor a profile pays for a long history.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby, takewhile
from operator import attrgetter
from typing import NamedTuple, TypeVar

from django.db import IntegrityError
from django.db.models import Exists, OuterRef, Q, QuerySet

from lounge.ratings.models import Tally
from lounge.tables.models import Game, Player

ALL = "all"
PEOPLE = "people"
# Fewer are quicker to count again than to write, so most looks at a profile write nothing.
GAMES_WORTH_STORING = 25

Counts = dict[str, list[int]]


class Results(NamedTuple):
    played: int = 0
    won: int = 0
    streak: int = 0
    """Wins in a row, up to now."""
    best_streak: int = 0

    @property
    def percent_won(self) -> int:
        return round(100 * self.won / self.played) if self.played else 0


class Score(NamedTuple):
    """How often one player has finished above another, below them, and level."""

    above: int = 0
    below: int = 0
    level: int = 0

    @property
    def games(self) -> int:
        return sum(self)


class Seat(NamedTuple):
    """A person's seat in a game."""

    game_id: int
    user_id: int | None
    won: bool
    place: int | None
    left: bool
    ending: str
    house_level: str


S = TypeVar("S", Seat, Player)


def results_of(user_id: int) -> dict[str, Results]:
    """Under ALL, PEOPLE and each house level that they have played."""
    games = Player.objects.filter(user=user_id)
    counts = _count(user_id, None, games, _add_result)
    return {against: Results(*numbers) for against, numbers in counts.items()}


def score_of(user_id: int, against_id: int) -> Score:
    met = Exists(Player.objects.filter(user=against_id, game=OuterRef("game")))
    games = Player.objects.filter(met, user=user_id)
    return Score(*_count(user_id, against_id, games, _add_score).get(ALL, ()))


def forget(user_id: int) -> None:
    Tally.objects.filter(Q(user=user_id) | Q(against=user_id)).delete()


def seat_of(user_id: int | None, people: Sequence[S]) -> S:
    """A guest who signs in as their own opponent leaves one user in two seats of a game.

    The better seat stands for them, or the worse if they met no other person: beating yourself is
    no win.
    """
    own = sorted((seat for seat in people if seat.user_id == user_id), key=_finish)
    return own[0] if len(people) > len(own) else own[-1]


def _finish(seat: Seat | Player) -> tuple[bool, bool, int]:
    return seat.left, not seat.won, 0 if seat.left else seat.place or 0


def _count(
    user_id: int,
    against_id: int | None,
    games: QuerySet[Player],
    add: Callable[[Tally, list[Seat]], None],
) -> Counts:
    whose = {"user_id": user_id, "against_id": against_id}
    tally = Tally.objects.filter(**whose).first() or Tally(**whose)
    unread = list(_games(games.filter(game__gt=tally.counted_to)))
    # What is stored stops short of a game in play, though later ones may have ended.
    settled = list(takewhile(lambda people: people[0].ending, unread))
    for people in settled:
        add(tally, people)
    if len(settled) >= GAMES_WORTH_STORING:
        _store(tally, counted_to=settled[-1][0].game_id)
    for people in unread[len(settled) :]:
        if people[0].ending:
            add(tally, people)
    counts: Counts = tally.counts
    return counts


def _store(tally: Tally, counted_to: int) -> None:
    """Nothing is stored if another count got there first, or the tally has been thrown away."""
    if tally.pk:
        unchanged = Tally.objects.filter(pk=tally.pk, counted_to=tally.counted_to)
        unchanged.update(counted_to=counted_to, counts=tally.counts)
    else:
        tally.counted_to = counted_to
        with suppress(IntegrityError):
            tally.save()


def _games(plays: QuerySet[Player]) -> Iterator[list[Seat]]:
    """The people in each of these games, the first dealt first."""
    players = Player.objects.filter(game__in=plays.values("game")).order_by("game_id")
    rows = players.values_list(
        "house", "game", "user", "won", "place", "left", "game__ending", "game__house_level"
    )
    # Asked to leave out the house, SQLite would walk its index through every person's every game.
    people = (Seat._make(row[1:]) for row in rows if row[0] is None)
    for _, seats in groupby(people, attrgetter("game_id")):
        yield list(seats)


def _add_result(tally: Tally, people: list[Seat]) -> None:
    own = seat_of(tally.user_id, people)
    if len(people) == 1 and own.ending == Game.Ending.ABANDONED and not own.left:
        return  # A game against the house was set aside, at no cost.
    met_people = any(seat.user_id != own.user_id for seat in people)
    for against in ALL, PEOPLE if met_people else own.house_level:
        played, won, streak, best = tally.counts.get(against, Results())
        # Leaving a game ends a streak, but having it stopped does not.
        if own.ending == Game.Ending.WON or own.left:
            streak = streak + 1 if own.won else 0
        tally.counts[against] = [played + 1, won + own.won, streak, max(best, streak)]


def _add_score(tally: Tally, people: list[Seat]) -> None:
    if people[0].ending == Game.Ending.WON:
        own, other = (_finish(seat_of(one, people)) for one in (tally.user_id, tally.against_id))
        above, below, level = tally.counts.get(ALL, Score())
        tally.counts[ALL] = [above + (own < other), below + (own > other), level + (own == other)]
