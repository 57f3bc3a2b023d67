"""Results added up: a person's totals, the score between two people, and some tables' scoreboard.

They are counted when somebody looks, from where the last count stopped, so that neither the end of
a game nor a page pays for a long history.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from itertools import combinations, groupby, takewhile, zip_longest
from operator import attrgetter
from typing import Any, NamedTuple

from django.db import IntegrityError
from django.db.models import Exists, OuterRef, Q, QuerySet

from lounge.lib.commits import after_commit
from lounge.lib.querysets import compiled_once
from lounge.tables.models import Game, Player, Tally
from lounge.tables.values.results import COLUMNS, Result, by_seat, by_user

ALL = "all"
PEOPLE = "people"
# A tally is saved only after this many new games. Fewer are quicker to recount than to write.
GAMES_WORTH_STORING = 25
_OF_GAME = ("game_id", "game__ending", "game__house_level")

Counts = dict[str, list[int]]
# Given the id of the last game that was counted, and its own arguments, it selects the later ids.
GamesAfter = Callable[..., QuerySet[Any, Any]]


class Totals(NamedTuple):
    played: int = 0
    won: int = 0
    streak: int = 0
    """Wins in a row, up to now."""
    best_streak: int = 0

    @property
    def percent_won(self) -> int:
        return round(100 * self.won / self.played) if self.played else 0


class Score(NamedTuple):
    """In games with a winner, how often one person finished above another, below, and level."""

    above: int = 0
    below: int = 0
    level: int = 0

    @property
    def games(self) -> int:
        return sum(self)


class Career(NamedTuple):
    totals: dict[str, Totals]
    """Keyed by ALL, PEOPLE and each house level that the user has played alone."""
    rivals_score: Score | None
    """A rival's score against them, if one was named."""


class Scoreboard:
    """What the games that had a winner add up to."""

    def __init__(self, counts: Counts) -> None:
        self._counts = counts
        self.games, self.house_wins = counts.get(ALL, (0, 0))
        self.people = {int(key): Totals(*counts[key]) for key in counts if key.isdigit()}

    def score(self, user_id: int, against_id: int) -> Score:
        low, high = sorted((user_id, against_id))
        above, below, level = self._counts.get(f"{low} {high}", Score())
        return Score(above, below, level) if user_id == low else Score(below, above, level)


class _Played(NamedTuple):
    id: int
    ending: str
    """Empty while it is in play."""
    house_level: str
    results: dict[int, Result]


class _Whose(NamedTuple):
    """The key of a `Tally`."""

    user_id: int | None = None
    against_id: int | None = None
    first_table_id: int | None = None


def career_of(user_id: int, rival_id: int | None = None) -> Career:
    """A user's totals and a rival's score, whose tallies are read in one query."""
    stored = {tally.user_id: tally for tally in _own_and_rivals(user_id, rival_id)}
    own = stored.get(user_id) or Tally(user_id=user_id)
    rivals = stored.get(rival_id) or Tally(user_id=rival_id, against_id=user_id)
    counts = _count(partial(_add_to_totals, user_id), own, _games_of, user_id)
    totals = {against: Totals(*numbers) for against, numbers in counts.items()}
    return Career(totals, _score(rivals, rival_id, user_id) if rival_id else None)


def between(user_id: int, against_id: int) -> Score:
    return _score(_tally(_Whose(user_id, against_id)), user_id, against_id)


def at_tables(table_ids: Collection[int]) -> Scoreboard:
    """The scoreboard of a group of tables. Its tally is keyed by the oldest table in the group."""
    if not table_ids:
        return Scoreboard({})
    tally = _tally(_Whose(first_table_id=min(table_ids)))
    return Scoreboard(_count(_add_to_scoreboard, tally, _games_at, table_ids))


def forget(which: Q) -> None:
    """Delete tallies. Call it in the transaction that moves games from one user to another."""
    tallies = Tally.objects.filter(which)
    tallies.delete()
    # Until the commit, somebody may still begin a new tally from the games as they were.
    after_commit(tallies.delete)


def _score(tally: Tally, user_id: int, against_id: int) -> Score:
    add = partial(_add_to_scoreboard, only={user_id, against_id})
    counts = _count(add, tally, _games_between, user_id, against_id)
    return Scoreboard(counts).score(user_id, against_id)


def _add_to_totals(user_id: int, counts: Counts, game: _Played) -> None:
    own = by_user(game.results)[user_id]
    if len(game.results) == 1 and game.ending == Game.Ending.ABANDONED and not own.left:
        return  # An abandoned game against the house does not count.
    for against in ALL, PEOPLE if own.opponents else game.house_level:
        played, won, streak, best = counts.get(against, Totals())
        # Leaving a game ends a streak, but having it stopped does not.
        if game.ending == Game.Ending.WON or own.left:
            streak = streak + 1 if own.won else 0
        counts[against] = [played + 1, won + own.won, streak, max(best, streak)]


def _add_to_scoreboard(counts: Counts, game: _Played, only: Collection[int] = ()) -> None:
    def add(key: str, *numbers: int) -> None:
        counts[key] = [sum(both) for both in zip_longest(counts.get(key, ()), numbers, fillvalue=0)]

    if game.ending != Game.Ending.WON:
        return
    add(ALL, 1, not any(result.won for result in game.results.values()))
    people = [one for pk, one in sorted(by_user(game.results).items()) if pk in only or not only]
    for one in people:
        add(str(one.user_id), 1, one.won)
    for one, other in combinations(people, 2):
        own, theirs = one.order, other.order
        add(f"{one.user_id} {other.user_id}", own < theirs, own > theirs, own == theirs)


def _games_of(last: int, user_id: int) -> QuerySet[Any, Any]:
    return Player.objects.filter(user=user_id, game__gt=last).values("game")


def _games_between(last: int, user_id: int, against_id: int) -> QuerySet[Any, Any]:
    met = Exists(Player.objects.filter(user=against_id, game=OuterRef("game")))
    return _games_of(last, user_id).filter(met)


def _games_at(last: int, table_ids: Collection[int]) -> QuerySet[Any, Any]:
    return Game.objects.filter(table__in=table_ids, pk__gt=last).values("pk")


def _count(
    add: Callable[[Counts, _Played], None], tally: Tally, games: GamesAfter, *arguments: Any
) -> Counts:
    """Bring one tally up to date, with the `games` that these arguments select."""
    # This usually reads them all. With no limit, PostgreSQL may expect many and scan every game.
    unread = _read(games, tally.counted_to, *arguments, most=GAMES_WORTH_STORING)
    if len(unread) == GAMES_WORTH_STORING:
        # A row is made before the games are read, so that a `forget` in between is noticed below.
        if not tally.pk:
            with suppress(IntegrityError):
                tally.save()
        unread = _read(games, tally.counted_to, *arguments, most=None)
    # The saved tally stops before the first game still in play. Later games are added unsaved.
    ended = list(takewhile(attrgetter("ending"), unread))
    counts: Counts = tally.counts
    for game in ended:
        add(counts, game)
    if tally.pk and len(ended) >= GAMES_WORTH_STORING:
        unchanged = Tally.objects.filter(pk=tally.pk, counted_to=tally.counted_to)
        unchanged.update(counted_to=ended[-1].id, counts=counts)
    for game in unread[len(ended) :]:
        if game.ending:
            add(counts, game)
    return counts


def _tally(whose: _Whose) -> Tally:
    return _stored.first(*whose) or Tally(**whose._asdict())


@compiled_once
def _stored(*whose: int | None) -> QuerySet[Tally]:
    return Tally.objects.filter(**_Whose(*whose)._asdict())


@compiled_once
def _own_and_rivals(user_id: int, rival_id: int | None) -> QuerySet[Tally]:
    return Tally.objects.filter(Q(user=user_id, against=None) | Q(user=rival_id, against=user_id))


def _read(games: GamesAfter, *arguments: Any, most: int | None) -> list[_Played]:
    """The games in the order dealt, read as plain rows because there may be thousands."""
    rows = groupby(_players(*arguments, games=games, most=most), attrgetter(*_OF_GAME))
    return [_Played._make((*game, by_seat(seats))) for game, seats in rows]


@compiled_once
def _players(*arguments: Any, games: GamesAfter, most: int | None) -> QuerySet[Any, Any]:
    game_ids = games(*arguments)
    if most:
        game_ids = game_ids.order_by().distinct()[:most]
    # House players are filtered in Python. In SQL, SQLite would scan the index of every person.
    players = Player.objects.filter(game__in=game_ids).order_by("game_id")
    return players.values_list(*_OF_GAME, *COLUMNS, named=True)
