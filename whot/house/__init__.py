"""The house players. Each decides from what its seat sees, and from nothing else."""

from __future__ import annotations

from random import Random

from whot.house import easy, master, normal
from whot.house.editions import EDITION
from whot.moves import Move
from whot.view import SeatView

__all__ = ["EDITION", "LEVELS", "choose"]

LEVELS = ("easy", "normal", "master")
_RNG = Random()


def choose(
    view: SeatView, level: str = "normal", rng: Random | None = None, *, edition: int = EDITION
) -> Move | None:
    """The seat's next move, calls and catches included.

    On the seat's own turn there is always one. Otherwise None means that it does nothing.
    Only `easy` plays by chance; give `rng` to make it repeatable.
    """
    if level not in LEVELS:
        raise ValueError(f"The house plays at {', '.join(LEVELS)}, not {level!r}")
    if not 1 <= edition <= EDITION:
        raise ValueError(f"The house has no edition {edition}. Its newest is {EDITION}")
    if not view.legal_moves:
        return None
    if level == "master":
        return master.choose(view, edition)
    return (easy.choose if level == "easy" else normal.choose)(view, rng or _RNG)
