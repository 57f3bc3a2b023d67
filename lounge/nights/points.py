"""What a place at a table is worth, and the order that it leads to. No database here either."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from lounge.tables.values.conduct import was_carried

# Each size averages 3 a player.
BY_PLACE = {4: (6, 3, 2, 1), 3: (6, 2, 1), 2: (5, 1)}
# Ties share in halves and thirds, so points are counted in sixths and add up exactly.
SIXTHS = 6


class Finish(NamedTuple):
    """How one player ended a game. Those who tie have the same place, the best of theirs."""

    place: int
    left: bool = False
    own_moves: int = 0
    turn_moves: int = 0

    @property
    def forfeits(self) -> bool:
        return self.left or was_carried(self)


class Total(NamedTuple):
    """One player's night so far."""

    sixths: int = 0
    wins: int = 0
    left_in_hand: int = 0
    games: int = 0

    @property
    def order(self) -> tuple[int, int, bool, int]:
        """Sorts the best first. Having held no cards at all is not having the fewest left."""
        return -self.sixths, -self.wins, not self.games, self.left_in_hand


def award(table: Sequence[Finish]) -> list[int]:
    """Each player's points, in sixths. What a player forfeits goes to nobody."""
    scale, places = BY_PLACE[len(table)], [one.place for one in table]

    def share(place: int) -> int:
        tied = places.count(place)
        return sum(scale[place - 1 : place - 1 + tied]) * SIXTHS // tied

    return [0 if one.forfeits else share(one.place) for one in table]


def final_order(table: Sequence[Finish]) -> list[int]:
    """The finalists' indexes, the winner first. Given best in the standings first, ties stay so.

    The title goes to the best who did not forfeit. The other places stand, since a player who
    has been put out need not stay.
    """
    order = sorted(range(len(table)), key=lambda index: table[index].place)
    winner = min(order, key=lambda index: (table[index].forfeits, table[index].left))
    return [winner, *(index for index in order if index != winner)]


def written(sixths: int) -> str:
    """As "6", "4.5" or "3.67"."""
    return f"{sixths / SIXTHS:.2f}".rstrip("0").rstrip(".")
