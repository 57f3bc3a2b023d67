"""The parts from which `settings.py` declares a rule setting."""

from __future__ import annotations

import reprlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import field
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple

from whot.cards import CARD_NUMBERS, Effect
from whot.messages import Message, message

if TYPE_CHECKING:
    from whot.rules import Rules

OTHERWISE = "otherwise"


class Switch:
    values = (False, True)

    def fault(self, value: object) -> Message | None:
        return None if isinstance(value, bool) else _refused("not-a-switch", value)


class Choice:
    """One of several words, each given with its label in a form."""

    def __init__(self, *options: tuple[str, str]) -> None:
        self.options, self.values = options, tuple(dict(options))

    def fault(self, value: object) -> Message | None:
        return None if value in self.values else not_one_of(self.values, value)


class Number:
    """A whole number. With `none`, which is its label in a form, it may be None."""

    def __init__(self, least: int, most: int, none: str = "") -> None:
        self.least, self.most, self.none = least, most, none
        self.values = range(least, most + 1)

    def fault(self, value: object) -> Message | None:
        if (value is None and self.none) or (type(value) is int and value in self.values):
            return None
        return _refused("not-in-range", value, least=self.least, most=self.most)


class CardNumber:
    """The number that carries an effect, or None if no card does."""

    values = CARD_NUMBERS

    def fault(self, value: object) -> Message | None:
        if value is None or (type(value) is int and value in self.values):
            return None
        return _refused("not-a-card-number", value)


class Effects:
    """Any number of effects."""

    values = tuple(Effect)

    def fault(self, value: object) -> Message | None:
        if not isinstance(value, list | tuple):
            return _refused("not-a-list", value)
        return next((not_one_of(self.values, one) for one in value if one not in self.values), None)


class Group(StrEnum):
    """The sections of the rules form, in order."""

    PLAYERS = "Players"
    DEAL = "The deal"
    SPECIAL_CARDS = "Special cards"
    MARKET = "Picks and market"
    LAST_CARD = "Last card and check up"
    LOCAL = "Local rules"
    WINNING = "Winning"
    CLOCK = "The clock"


class Input(NamedTuple):
    """How a setting appears in the rules form."""

    group: Group
    label: str
    help: str = ""


class Row(NamedTuple):
    """A line of the rule book."""

    title: str
    text: str
    notable: bool = True
    """If False, the row is shown only where it differs from the preset."""

    def __str__(self) -> str:
        return f"{self.title}: {self.text}"


class Setting(NamedTuple):
    default: Any
    """Also what a stored rule set means by leaving the setting out, so it must never change."""
    kind: Switch | Choice | Number | CardNumber | Effects
    since: int
    """The record version that brought the setting."""
    form: Input
    book: Mapping[Any, Row]
    """The row for each value, or for `OTHERWISE`. A blank is a setting's name, or `{cards}`."""
    book_key: Callable[[Rules], object] | None = None
    """What to look up in `book`, where the row depends on other settings too."""
    applies: Callable[[Rules], object] | None = None
    """False where other settings leave this one without effect. The book then omits it."""


def declare(default: object, kind: Any, **parts: Any) -> Any:
    """A dataclass field that carries its `Setting`. `parts` are the Setting's other fields."""
    return field(default=default, metadata={"setting": Setting(default, kind, **parts)})


def not_one_of(choices: Iterable[str], value: object) -> Message:
    return _refused("not-a-choice", value, choices=", ".join(choices))


def _refused(code: str, value: object, **facts: object) -> Message:
    return message(code, given=reprlib.repr(value), **facts)
