"""How much of a game a person played. Wins, coins, ratings, stars and nights all ask."""

from typing import Protocol


class Counted(Protocol):
    @property
    def turn_moves(self) -> int: ...

    @property
    def own_moves(self) -> int: ...


def was_carried(person: Counted) -> bool:
    """Whether the house made more than half of their seat's turn moves."""
    return person.own_moves * 2 < person.turn_moves
