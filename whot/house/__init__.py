"""The house players. Each decides from what its seat sees, and from nothing else."""

from __future__ import annotations

from random import Random

from whot.house import easy, master, normal
from whot.moves import Move
from whot.view import SeatView

__all__ = ["LEVELS", "choose"]

_PLAYERS = {"easy": easy.choose, "normal": normal.choose, "master": master.choose}
_RNG = Random()
LEVELS = tuple(_PLAYERS)


def choose(view: SeatView, level: str = "normal", rng: Random | None = None) -> Move | None:
    """The seat's next move, calls and catches included.

    On the seat's own turn there is always one. Otherwise None means that it does nothing.
    Only `easy` plays by chance; give `rng` to make it repeatable.
    """
    if level not in _PLAYERS:
        raise ValueError(f"The house plays at {', '.join(LEVELS)}, not {level!r}")
    return _PLAYERS[level](view, rng or _RNG) if view.legal_moves else None
