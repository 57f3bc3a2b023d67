"""A simulated lounge of house players of mixed strength, playing real games of Whot."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from whot import Game, Move, SeatView, house
from whot.house import arena

RULES = "naija-classic"
TABLE_SIZES = (2, 2, 3, 4)
# From `easy` through `normal` to `master`, with three blends between each level and the next.
GRADES = 9


class Played(NamedTuple):
    """A game's players, by their numbers in the pool, and the place that each took."""

    players: tuple[int, ...]
    places: tuple[int, ...]


def grade_of(player: int) -> int:
    return player % GRADES


def play(players: int, games_each: int, seed: str) -> Iterator[Played]:
    """In each round the whole pool is seated at random, and plays one game."""
    rng = Random(f"ratings/{seed}")
    for _ in range(games_each):
        for table in seat(players, rng):
            choosers = [partial(_choose, grade_of(player), rng) for player in table]
            places: tuple[int, ...] = ()
            while not places:  # A stalled game has none.
                dealt = Game.deal(RULES, len(table), secret=f"ratings/{rng.random()}")
                places = arena.play_game(dealt, choosers).places
            yield Played(table, places)


def seat(players: int, rng: Random) -> Iterator[tuple[int, ...]]:
    waiting = rng.sample(range(players), players)
    while waiting:
        size = rng.choice(TABLE_SIZES)
        if len(waiting) - size < 2:
            size = len(waiting)
        yield tuple(waiting[:size])
        del waiting[:size]


def _choose(grade: int, rng: Random, view: SeatView) -> Move | None:
    """A blend makes each decision as one of its two levels would, chosen by chance."""
    level = int(grade * (len(house.LEVELS) - 1) / (GRADES - 1) + rng.random())
    return house.choose(view, house.LEVELS[level], rng)
