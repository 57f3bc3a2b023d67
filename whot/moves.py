"""Moves, and the events that record what everyone saw each one do."""

from __future__ import annotations

import reprlib
from typing import Literal, NamedTuple

from whot.cards import SHAPE_CARDS, WHOT, Card, Effect, Shape
from whot.errors import MalformedError
from whot.messages import message


class Move(NamedTuple):
    kind: Literal["play", "market", "pass", "last-card", "semi-last-card", "catch"]
    card: Card | None = None
    need: Shape | None = None

    @staticmethod
    def parse(text: object) -> Move:
        """Read `circle-7`, `whot:star`, `market`, `pass`, either call or `catch`."""
        if isinstance(text, Move):
            text = str(text)
        if isinstance(text, str) and text in _BY_NAME:
            return _BY_NAME[text]
        if text == "whot":
            raise MalformedError(message("whot-needs-shape"))
        raise MalformedError(message("unknown-move", given=reprlib.repr(text)))

    @property
    def takes_turn(self) -> bool:
        """Whether this is a turn move, open only to the player whose turn it is."""
        return self.kind in ("play", "market", "pass")

    def __str__(self) -> str:
        if self.need:
            return f"{self.card}:{self.need}"
        return str(self.card or self.kind)

    def __repr__(self) -> str:
        return str(self)


MARKET = Move("market")
PASS = Move("pass")
LAST_CARD = Move("last-card")
SEMI_LAST_CARD = Move("semi-last-card")
CATCH = Move("catch")
CALLS = (LAST_CARD, SEMI_LAST_CARD)

PLAYS: dict[Card, tuple[Move, ...]] = {
    **{card: (Move("play", card),) for card in SHAPE_CARDS},
    WHOT: tuple(Move("play", WHOT, shape) for shape in Shape),
}
ALL_MOVES = (*(play for plays in PLAYS.values() for play in plays), MARKET, PASS, *CALLS, CATCH)

_BY_NAME = {str(move): move for move in ALL_MOVES}


class Event(NamedTuple):
    """A move as the whole table saw it. It never names a card that was drawn."""

    seat: int
    move: Move
    facing: Card
    """The call card when the move was made."""
    asked: Shape | None = None
    """The shape that was needed when the move was made."""
    owed: int = 0
    """The pick that was owed when the move was made."""
    effect: Effect | None = None
    taken: tuple[tuple[int, int], ...] = ()
    """(seat, number of cards) for everyone who drew because of this move."""
    skipped: tuple[int, ...] = ()
    reshuffled: bool = False
    decking: bool = False
    """Whether the player to move was decking when the move was made."""
    free: bool = False
    """Whether they could have played any card."""
    missed: Move | None = None
    """For a catch, the call that was not made."""
