"""A rule set, which is checked once when it is made, and the presets."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from types import MappingProxyType
from typing import Any, cast

from whot.cards import NUMBERS, SHAPE_CARDS, WHOT, Card, Effect, Shape
from whot.declaration import Setting, not_one_of
from whot.errors import RulesError
from whot.messages import message
from whot.settings import Settings

SETTINGS: Mapping[str, Setting] = {one.name: one.metadata["setting"] for one in fields(Settings)}
TABLE_SIZES = cast("range", SETTINGS["max_players"].kind.values)
NUMBERED_EFFECTS = tuple(effect for effect in Effect if effect is not Effect.WHOT)
PICKS: Mapping[Effect | None, int] = {Effect.PICK_TWO: 2, Effect.PICK_THREE: 3}
SMALLEST_MARKET = 10


@dataclass(frozen=True, kw_only=True)
class Rules(Settings):
    """A value for every setting, and what follows from them. The defaults are Naija Classic."""

    def __post_init__(self) -> None:
        for name, setting in SETTINGS.items():
            if fault := setting.kind.fault(getattr(self, name)):
                raise RulesError(name, fault)
        # Sorted and without repeats, so that equal rules compare equal.
        barred = tuple(effect for effect in Effect if effect in self.no_finish_on)
        object.__setattr__(self, "no_finish_on", barred)
        self._check_effects_differ()
        self._check_market_lasts()

    @staticmethod
    def preset(slug: object) -> Rules:
        if isinstance(slug, str) and slug in PRESETS:
            return PRESETS[slug]
        raise RulesError("preset", not_one_of(PRESETS, slug))

    @staticmethod
    def from_dict(settings: Mapping[str, Any]) -> Rules:
        """Settings laid over the preset that the key `preset` names, or over Naija Classic."""
        changes = dict(settings)
        return Rules.preset(changes.pop("preset", "naija-classic")).but(**changes)

    @staticmethod
    def from_stored(settings: Mapping[str, Any]) -> Rules:
        """Rules as any version stored them, with the meaning that they had then."""
        return Rules.from_dict(settings) if "preset" in settings else _DEFAULTS.but(**settings)

    def to_stored(self) -> dict[str, Any]:
        """The settings of version 1, and any later one that is used, so older programs read it."""
        return {
            name: value
            for name, value in self.to_dict().items()
            if SETTINGS[name].since == 1 or getattr(self, name) != SETTINGS[name].default
        }

    @property
    def record_version(self) -> int:
        """The lowest version of the record format that can hold these rules."""
        return max(SETTINGS[name].since for name in self.to_stored())

    def but(self, /, **changes: Any) -> Rules:
        """These rules with some settings changed."""
        for setting in changes:
            if setting not in SETTINGS:
                raise RulesError(setting, message("unknown-setting"))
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
            why = message("player-count", most=self.max_players, given=reprlib.repr(players))
            raise RulesError("max_players", why)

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
    def has_picks(self) -> bool:
        return bool(self.pick_two or self.pick_three)

    @property
    def has_double_suspension(self) -> bool:
        """Whether any card in the pack suspends two players."""
        return self.star_suspends_two and self.suspension in NUMBERS[Shape.STAR]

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
                why = message("number-taken", number=number, effect=other.label, other=other.value)
                raise RulesError(effect.value, why)
            if number is not None:
                taken[number] = effect

    def _check_market_lasts(self) -> None:
        for players in range(2, self.max_players + 1):
            if len(self.pack(players)) - players * self.hand_size - 1 < SMALLEST_MARKET:
                facts = {"cards": self.hand_size, "players": players, "least": SMALLEST_MARKET}
                raise RulesError("hand_size", message("market-too-small", **facts))


_DEFAULTS = Rules()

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
