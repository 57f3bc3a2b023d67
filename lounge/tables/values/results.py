"""How a finished game went for each person. Every app reads this, and adds only its own policy."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter
from typing import Any, NamedTuple


class Result(NamedTuple):
    seat: int
    user_id: int | None
    """None once they have deleted their account."""
    member: bool
    """Whether they were a member when the game was dealt."""
    won: bool
    place: int | None
    """None if the game had no winner, or if their cards won after they had left."""
    points: int | None
    """The points left in their hand."""
    left: bool
    stayed: bool
    """Neither gone nor away at the end."""
    own_moves: int
    turn_moves: int
    hints: int
    opponents: tuple[int, ...]
    """The seats of the other people. House players are not among them."""

    @property
    def in_person(self) -> bool:
        return played_in_person(self.own_moves, self.turn_moves)

    @property
    def finished(self) -> bool:
        """Whether they played in person and did not leave. Being away at the end is allowed."""
        return self.in_person and not self.left

    @property
    def order(self) -> tuple[bool, bool, int]:
        """Sorts the highest finish first. Those who left come last, level with each other."""
        return self.left, not self.won, 0 if self.left else self.place or 0


# The columns of `Player` that `by_seat` reads.
COLUMNS = ("house_id", *Result._fields[:-1])

_stored = attrgetter(*COLUMNS[1:])


def played_in_person(own_moves: int, turn_moves: int) -> bool:
    """Whether a person made at least half of their seat's turn moves, and the house the rest."""
    return own_moves * 2 >= turn_moves


def by_seat(players: Iterable[Any]) -> dict[int, Result]:
    """A result for each person among one game's `Player`s, or named rows of their COLUMNS."""
    people = [player for player in players if player.house_id is None]

    def opponents(own: Any) -> tuple[int, ...]:
        others = (one for one in people if one is not own)
        return tuple(one.seat for one in others if not one.user_id or one.user_id != own.user_id)

    return {one.seat: Result._make((*_stored(one), opponents(one))) for one in people}


def by_user(results: Mapping[int, Result]) -> dict[int, Result]:
    """One result for each account. A guest who signs in as their own opponent has two seats.

    The better seat counts, or the worse if they met nobody else: beating yourself is no win.
    """
    chosen: dict[int, Result] = {}
    for result in sorted(results.values(), key=attrgetter("order")):
        if result.user_id and not (result.user_id in chosen and result.opponents):
            chosen[result.user_id] = result
    return chosen


def shared_places(orders: Sequence[Any]) -> list[int]:
    """The place of each key, the lowest first. Those that are level share a place: 1, 1, 3."""
    first: dict[Any, int] = {}
    for place, order in enumerate(sorted(orders), 1):
        first.setdefault(order, place)
    return [first[order] for order in orders]
