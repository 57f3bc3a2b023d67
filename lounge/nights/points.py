"""The points for each place at a table, and how totals are ranked. It uses no database."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.formats import get_format

from lounge.tables.values.results import Result

# Each size averages 3 a player.
BY_PLACE = {4: (6, 3, 2, 1), 3: (6, 2, 1), 2: (5, 1)}
# Ties share in halves and thirds, so points are counted in sixths and add up exactly.
SIXTHS = 6


class Total(NamedTuple):
    """One player's night so far."""

    sixths: int = 0
    wins: int = 0
    left_in_hand: int = 0
    games: int = 0

    @property
    def order(self) -> tuple[int, int, bool, int]:
        """Sorts the best first. Someone with no games does not win the tie-break on cards left."""
        return -self.sixths, -self.wins, not self.games, self.left_in_hand


def place_of(result: Result) -> int:
    """A seat that won after its player had left still counts as first place."""
    return result.place or 1


def shares(places: Sequence[int]) -> list[int]:
    """What each of a table's places earns, in sixths. Tied places share their points."""
    scale = BY_PLACE[len(places)]

    def share(place: int) -> int:
        tied = places.count(place)
        return sum(scale[place - 1 : place - 1 + tied]) * SIXTHS // tied

    return list(map(share, places))


def award(table: Sequence[Result]) -> list[int]:
    """Each player's points, in sixths. Those of a player who did not finish go to nobody."""
    earned = shares([place_of(one) for one in table])
    return [sixths if one.finished else 0 for one, sixths in zip(table, earned, strict=True)]


def final_order(table: Sequence[Result]) -> list[int]:
    """The finalists' indexes, the winner first. Given best in the standings first, ties stay so.

    The title goes to the best who finished. The others keep their order, since a player who
    has been put out need not stay.
    """
    order = sorted(range(len(table)), key=lambda index: place_of(table[index]))
    winner = min(order, key=lambda index: (not table[index].finished, table[index].left))
    return [winner, *(index for index in order if index != winner)]


def written(sixths: int) -> str:
    """As "6", "4.5" or "3.67"."""
    return f"{sixths / SIXTHS:.2f}".rstrip("0").rstrip(".")


def shown(sixths: int) -> str:
    """With the reader's decimal sign."""
    return written(sixths).replace(".", get_format("DECIMAL_SEPARATOR"))
