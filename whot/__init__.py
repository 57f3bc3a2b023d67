"""The game of Whot. The names below are public, and docs/developers/engine.md shows them in use."""

from whot.cards import WHOT, Card, Effect, Shape
from whot.errors import IllegalMoveError, MalformedError, RecordError, RulesError, WhotError
from whot.game import Game
from whot.moves import Move
from whot.record import Record
from whot.rules import PRESETS, Rules
from whot.scoring import Result
from whot.view import SeatView

__all__ = [
    "PRESETS",
    "WHOT",
    "Card",
    "Effect",
    "Game",
    "IllegalMoveError",
    "MalformedError",
    "Move",
    "Record",
    "RecordError",
    "Result",
    "Rules",
    "RulesError",
    "SeatView",
    "Shape",
    "WhotError",
]
