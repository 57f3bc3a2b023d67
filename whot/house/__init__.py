"""The house players. Each decides from what its seat sees, and from nothing else."""

from __future__ import annotations

from random import Random

from whot.house import normal
from whot.moves import Move
from whot.view import SeatView

__all__ = ["LEVELS", "choose"]

_PLAYERS = {"normal": normal.choose}
LEVELS = tuple(_PLAYERS)


def choose(view: SeatView, level: str = "normal", rng: Random | None = None) -> Move | None:
    """The seat's next move, calls and catches included.

    On the seat's own turn there is always one. Otherwise None means that it sits still.
    """
    return _PLAYERS[level](view) if view.legal_moves else None
