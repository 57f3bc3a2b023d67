"""A rule set is data, checked once when it is made."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from functools import cached_property
from types import MappingProxyType
from typing import Any, Literal

from whot.cards import CARD_NUMBERS, SHAPE_CARDS, WHOT, Card, Shape
from whot.errors import RulesError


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


NUMBERED_EFFECTS = tuple(effect for effect in Effect if effect is not Effect.WHOT)
PICKS: Mapping[Effect | None, int] = {Effect.PICK_TWO: 2, Effect.PICK_THREE: 3}
SMALLEST_MARKET = 10

# What each setting may hold. Forms are built from these, so they cannot drift from the engine.
RANGES = {
    "max_players": range(2, 9),
    "hand_size": range(3, 13),
    "whot_cards": range(6),
    "two_packs_from": range(2, 9),
    "last_card_penalty": range(1, 6),
    "knockout_at": range(20, 501),
    "turn_seconds": range(5, 301),
}
CHOICES = {
    "defence": ("grow", "pass", "none"),
    "last_card": ("off", "optional", "enforced"),
    "empty_market": ("reshuffle", "tender"),
    "ranking": ("points", "cards"),
    "match": ("single", "knockout", "elimination"),
}
LOCAL_RULES = ("double_decking", "any_card_after_hold_on", "semi_last_card")
SWITCHES = ("whot_blocks_pick", "star_suspends_two", "play_from_market", *LOCAL_RULES)
NULLABLE = ("two_packs_from", "turn_seconds", *NUMBERED_EFFECTS)

# What a stored rule set means by leaving a setting out. Unlike the defaults, this never changes.
_UNSAID: Mapping[str, Any] = {
    "max_players": 8,
    "hand_size": 6,
    "whot_cards": 5,
    "two_packs_from": 7,
    "hold_on": 1,
    "pick_two": 2,
    "pick_three": 5,
    "suspension": 8,
    "general_market": 14,
    "defence": "grow",
    "whot_blocks_pick": False,
    "star_suspends_two": False,
    "no_finish_on": (),
    "play_from_market": False,
    "last_card": "enforced",
    "last_card_penalty": 2,
    "empty_market": "reshuffle",
    "ranking": "points",
    "match": "single",
    "knockout_at": 100,
    "turn_seconds": 45,
    "double_decking": False,
    "any_card_after_hold_on": False,
    "semi_last_card": False,
}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """Every setting of a game. The defaults are Naija Classic."""

    max_players: int = 8
    hand_size: int = 6
    whot_cards: int = 5
    two_packs_from: int | None = 7
    hold_on: int | None = 1
    pick_two: int | None = 2
    pick_three: int | None = 5
    suspension: int | None = 8
    general_market: int | None = 14
    defence: Literal["grow", "pass", "none"] = "grow"
    whot_blocks_pick: bool = False
    star_suspends_two: bool = False
    no_finish_on: tuple[Effect, ...] = ()
    play_from_market: bool = False
    last_card: Literal["off", "optional", "enforced"] = "enforced"
    last_card_penalty: int = 2
    empty_market: Literal["reshuffle", "tender"] = "reshuffle"
    ranking: Literal["points", "cards"] = "points"
    match: Literal["single", "knockout", "elimination"] = "single"
    knockout_at: int = 100
    turn_seconds: int | None = 45
    double_decking: bool = False
    any_card_after_hold_on: bool = False
    semi_last_card: bool = False

    def __post_init__(self) -> None:
        for setting in SETTINGS:
            if reason := _fault(setting, getattr(self, setting)):
                raise RulesError(setting, reason)
        # One spelling for each rule set, so that equal rules compare equal.
        barred = tuple(effect for effect in Effect if effect in self.no_finish_on)
        object.__setattr__(self, "no_finish_on", barred)
        self._check_effects_differ()
        self._check_market_lasts()

    @staticmethod
    def preset(slug: object) -> Rules:
        if isinstance(slug, str) and slug in PRESETS:
            return PRESETS[slug]
        raise RulesError("preset", _not_one_of(tuple(PRESETS), slug))

    @staticmethod
    def from_dict(settings: Mapping[str, Any]) -> Rules:
        """Settings laid over the preset that the key `preset` names, or over Naija Classic."""
        changes = dict(settings)
        return Rules.preset(changes.pop("preset", "naija-classic")).but(**changes)

    @staticmethod
    def from_stored(settings: Mapping[str, Any]) -> Rules:
        """Rules as any version stored them, with the meaning that they had then."""
        return Rules.from_dict(settings if "preset" in settings else {**_UNSAID, **settings})

    def to_stored(self) -> dict[str, Any]:
        """Every setting, but for local rules that are off, so that version 0.1.0 can read it."""
        return {
            setting: value
            for setting, value in self.to_dict().items()
            if value or setting not in LOCAL_RULES
        }

    def but(self, /, **changes: Any) -> Rules:
        """These rules with some settings changed."""
        for setting in changes:
            if setting not in SETTINGS:
                raise RulesError(setting, "there is no such setting")
        return replace(self, **changes)

    def to_dict(self) -> dict[str, Any]:
        """Every setting, as JSON would hold it."""
        settings = {setting: getattr(self, setting) for setting in SETTINGS}
        return settings | {"no_finish_on": [effect.value for effect in self.no_finish_on]}

    def changes_from(self, base: Rules) -> dict[str, Any]:
        """The settings for which `base.but(**changes) == self`."""
        theirs = base.to_dict()
        return {key: value for key, value in self.to_dict().items() if value != theirs[key]}

    def check_players(self, players: int) -> None:
        if type(players) is not int or not 2 <= players <= self.max_players:
            reason = f"these rules seat 2 to {self.max_players} players"
            raise RulesError("max_players", f"{reason}, not {reprlib.repr(players)}")

    def pack(self, players: int) -> tuple[Card, ...]:
        """The unshuffled cards for a round with this many players."""
        packs = 2 if self.two_packs_from and players >= self.two_packs_from else 1
        return (SHAPE_CARDS + (WHOT,) * self.whot_cards) * packs

    def effect_of(self, card: Card) -> Effect | None:
        return self._effects.get(card.number)

    def skips(self, card: Card) -> int:
        """How many players the card suspends, at a table with that many to suspend."""
        if card.number != self.suspension:
            return 0
        return 2 if self.star_suspends_two and card.shape is Shape.STAR else 1

    def decks(self, card: Card, kept: Iterable[Card]) -> bool:
        """Whether playing this card, and keeping those, leaves its player decking."""
        plain = self.double_decking and not self.effect_of(card)
        return plain and any(other.number == card.number for other in kept)

    def frees(self, card: Card) -> bool:
        """Whether any card may follow this one."""
        return self.any_card_after_hold_on and card.number == self.hold_on

    @property
    def has_semi_call(self) -> bool:
        return self.semi_last_card and self.last_card != "off"

    def can_finish_on(self, card: Card) -> bool:
        return self.effect_of(card) not in self.no_finish_on

    @property
    def counts_points(self) -> bool:
        """Whether points are what players watch, and not only a tie-break."""
        return self.ranking == "points" or self.match == "knockout"

    @cached_property
    def _effects(self) -> dict[int | None, Effect]:
        numbered = {getattr(self, effect): effect for effect in NUMBERED_EFFECTS}
        return numbered | {WHOT.number: Effect.WHOT}

    def _check_effects_differ(self) -> None:
        taken: dict[int, Effect] = {}
        for effect in NUMBERED_EFFECTS:
            number = getattr(self, effect)
            if number in taken:
                other = taken[number]
                raise RulesError(effect.value, f"{number} is already {other.label} ({other})")
            if number is not None:
                taken[number] = effect

    def _check_market_lasts(self) -> None:
        for players in range(2, self.max_players + 1):
            if len(self.pack(players)) - players * self.hand_size - 1 < SMALLEST_MARKET:
                raise RulesError(
                    "hand_size",
                    f"{self.hand_size} cards each for {players} players would leave fewer than "
                    f"{SMALLEST_MARKET} in the market; deal fewer, seat fewer or use two packs",
                )


SETTINGS = tuple(field.name for field in fields(Rules))


def _fault(setting: str, value: object) -> str | None:
    """Why a setting cannot hold a value, if it cannot."""
    if value is None and setting in NULLABLE:
        return None
    shown = reprlib.repr(value)
    if setting in CHOICES:
        return None if value in CHOICES[setting] else _not_one_of(CHOICES[setting], value)
    if setting in SWITCHES:
        return None if isinstance(value, bool) else f"must be true or false, not {shown}"
    if setting in RANGES:
        allowed = RANGES[setting]
        if type(value) is int and value in allowed:
            return None
        return f"must be a whole number from {allowed[0]} to {allowed[-1]}, not {shown}"
    if setting in NUMBERED_EFFECTS:
        if type(value) is int and value in CARD_NUMBERS:
            return None
        return f"no shape card has the number {shown}"
    if not isinstance(value, list | tuple):
        return f"must be a list of effects, not {shown}"
    effects = tuple(Effect)
    return next((_not_one_of(effects, item) for item in value if item not in effects), None)


def _not_one_of(choices: tuple[str, ...], value: object) -> str:
    return f"must be one of {', '.join(choices)}, not {reprlib.repr(value)}"


PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "naija-classic": Rules(),
        "lagos-hotel": Rules(max_players=4, hand_size=5, last_card="off", ranking="cards"),
        "street": Rules(
            hand_size=5,
            star_suspends_two=True,
            no_finish_on=(Effect.HOLD_ON, Effect.SUSPENSION, Effect.GENERAL_MARKET),
            turn_seconds=10,
        ),
        "relaxed": Rules(defence="pass", play_from_market=True, last_card="optional"),
        "knockout": Rules(match="knockout"),
        "original-1935": Rules(
            whot_cards=4,
            hold_on=None,
            pick_two=None,
            pick_three=None,
            suspension=None,
            general_market=None,
            match="knockout",
        ),
        "tender": Rules(empty_market="tender"),
        "elimination": Rules(empty_market="tender", match="elimination"),
        "double-decking": Rules(double_decking=True),
    }
)
