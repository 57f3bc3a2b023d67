"""The pack."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from whot.errors import MalformedError


class Shape(StrEnum):
    CIRCLE = "circle"
    TRIANGLE = "triangle"
    CROSS = "cross"
    SQUARE = "square"
    STAR = "star"

    def __repr__(self) -> str:
        return self.value


class Effect(StrEnum):
    HOLD_ON = "hold_on"
    PICK_TWO = "pick_two"
    PICK_THREE = "pick_three"
    SUSPENSION = "suspension"
    GENERAL_MARKET = "general_market"
    WHOT = "whot"

    def __repr__(self) -> str:
        return repr(self.value)

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()


class Card(NamedTuple):
    """A shape and a number. The Whot has no shape."""

    shape: Shape | None
    number: int

    @staticmethod
    def parse(text: object) -> Card:
        """Read `circle-7` or `whot`."""
        if isinstance(text, str) and text in _BY_NAME:
            return _BY_NAME[text]
        raise MalformedError(f"There is no card called {reprlib.repr(text)}")

    @property
    def points(self) -> int:
        return self.number * 2 if self.shape is Shape.STAR else self.number

    def __str__(self) -> str:
        return f"{self.shape}-{self.number}" if self.shape else "whot"

    def __repr__(self) -> str:
        return str(self)


WHOT = Card(None, 20)

NUMBERS = {
    Shape.CIRCLE: (1, 2, 3, 4, 5, 7, 8, 10, 11, 12, 13, 14),
    Shape.TRIANGLE: (1, 2, 3, 4, 5, 7, 8, 10, 11, 12, 13, 14),
    Shape.CROSS: (1, 2, 3, 5, 7, 10, 11, 13, 14),
    Shape.SQUARE: (1, 2, 3, 5, 7, 10, 11, 13, 14),
    Shape.STAR: (1, 2, 3, 4, 5, 7, 8),
}

# Every shuffle starts from this order, so stored games depend on it.
SHAPE_CARDS = tuple(Card(shape, number) for shape in Shape for number in NUMBERS[shape])
CARD_NUMBERS = tuple(sorted({card.number for card in SHAPE_CARDS}))

_BY_NAME = {str(card): card for card in (*SHAPE_CARDS, WHOT)}
_PACK_ORDER = {card: place for place, card in enumerate(_BY_NAME.values())}


def by_shape(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Cards as a player holds them: shape by shape, low to high, Whots last."""
    return tuple(sorted(cards, key=_PACK_ORDER.__getitem__))


def points(cards: Iterable[Card]) -> int:
    return sum(card.points for card in cards)
