"""A rule set in plain words, written from its settings so that the two cannot drift.

It describes rules and never decides them: what a card does is asked of the engine.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from whot import WHOT, Card, Effect, Rules
from whot.cards import SHAPE_CARDS
from whot.rules import NUMBERED_EFFECTS, PICKS, RANGES

_DOES = {
    Effect.HOLD_ON: "you go again",
    Effect.PICK_TWO: "the next player picks two cards",
    Effect.PICK_THREE: "the next player picks three cards",
    Effect.SUSPENSION: "the next player misses a turn",
    Effect.GENERAL_MARKET: "everyone else takes a card, then you go again",
}
_DEFENCE = {
    "grow": "Answer a pick with the same number. It moves to the next player, and grows.",
    "pass": "Answer a pick with the same number. It moves to the next player, no bigger.",
    "none": "A pick cannot be answered with the same number.",
}
_EMPTY_MARKET = {
    "reshuffle": "The pile is shuffled into a new one. If no card is left, the best hand wins.",
    "tender": "The round ends as its last card is taken, and the best hand wins.",
}
_RANKING = {
    "points": "Lowest points, then fewest cards.",
    "cards": "Fewest cards, then lowest points.",
}


class RuleRow(NamedTuple):
    title: str
    text: str
    notable: bool = True
    """False for what goes without saying, unless it is a change."""

    def __str__(self) -> str:
        return f"{self.title}: {self.text}"


def describe(rules: Rules) -> dict[str, RuleRow]:
    """What a player needs to know, by setting."""
    return {setting: row for setting, row in _rows(rules) if row.notable}


def differences(rules: Rules, preset: Rules) -> list[RuleRow]:
    """What would surprise somebody who knows the preset."""
    known = dict(_rows(preset))
    if rules.max_players < preset.max_players:
        # The seats are there to be counted, so a limit that only follows them is no news.
        known["max_players"] = _players(rules)
    return [row for setting, row in _rows(rules) if row != known.get(setting)]


def local_rules(rules: Rules) -> dict[str, RuleRow]:
    """What each local rule would do at this table, whether or not it is played."""
    rows = {
        "double_decking": RuleRow(
            "Double decking",
            "After a plain card, you may play more of the same number before your turn ends.",
        )
    }
    if rules.hold_on:
        rows["any_card_after_hold_on"] = RuleRow("After Hold on", "Your next card may be any card.")
    if rules.last_card != "off":
        caught = " Forgetting costs the same as for Last card." * (rules.last_card == "enforced")
        text = f"Call it as you go down to two cards.{caught}"
        rows["semi_last_card"] = RuleRow("Semi last card", text)
    return rows


def cards_with(rules: Rules, effect: Effect) -> list[Card]:
    """The different cards in the pack that carry an effect."""
    pack = dict.fromkeys(rules.pack(rules.max_players))
    return [card for card in pack if rules.effect_of(card) is effect]


def a_number(card: Card) -> str:
    """`a 2`, `an 8` or `a Whot`."""
    if card == WHOT:
        return "a Whot"
    return f"an {card.number}" if card.number in (8, 11) else f"a {card.number}"


def _rows(rules: Rules) -> Iterator[tuple[str, RuleRow]]:
    """A row for each setting that bears on play."""
    yield "max_players", _players(rules)
    yield "hand_size", RuleRow("The deal", f"{rules.hand_size} cards each.")
    yield "two_packs_from", _packs(rules)
    yield "whot_cards", _whots(rules)
    yield from _special_cards(rules)
    yield from _picks(rules)
    yield "play_from_market", _market(rules)
    yield "last_card", _last_card(rules)
    for setting, row in local_rules(rules).items():
        played = getattr(rules, setting)
        yield setting, row if played else RuleRow(row.title, "Not played.", notable=False)
    yield "no_finish_on", _check_up(rules)
    yield "empty_market", RuleRow("Empty market", _EMPTY_MARKET[rules.empty_market])
    yield "ranking", RuleRow("Best hand", _RANKING[rules.ranking])
    yield "match", _match(rules)
    clock = f"{rules.turn_seconds} seconds a turn." if rules.turn_seconds else "None."
    yield "turn_seconds", RuleRow("Clock", clock)


def _players(rules: Rules) -> RuleRow:
    return RuleRow("Players", f"Up to {rules.max_players}.", notable=False)


def _packs(rules: Rules) -> RuleRow:
    players = rules.two_packs_from
    if players is None:
        return RuleRow("Packs", "Always one.", notable=False)
    if players == RANGES["two_packs_from"][0]:
        return RuleRow("Packs", "Always two.")
    return RuleRow("Packs", f"Two, with {players} or more players.")


def _whots(rules: Rules) -> RuleRow:
    if not rules.whot_cards:
        return RuleRow("Whot", "The pack has no Whot cards.")
    return RuleRow("Whot", f"Play it and ask for a shape. A pack has {rules.whot_cards}.")


def _special_cards(rules: Rules) -> Iterator[tuple[str, RuleRow]]:
    for effect in NUMBERED_EFFECTS:
        if cards := cards_with(rules, effect):
            yield effect, RuleRow(effect.label, f"Play {a_number(cards[0])} and {_DOES[effect]}.")
        else:
            yield effect, RuleRow(effect.label, "Not played.", notable=False)
    if rules.suspension:
        star = next((card for card in SHAPE_CARDS if rules.skips(card) > 1), None)
        text = f"Star {star.number} suspends two players." if star else "Like any other."
        yield "star_suspends_two", RuleRow("Star suspension", text, notable=bool(star))


def _picks(rules: Rules) -> Iterator[tuple[str, RuleRow]]:
    if not any(rules.effect_of(card) in PICKS for card in SHAPE_CARDS):
        return
    yield "defence", RuleRow("Defence", _DEFENCE[rules.defence])
    if rules.whot_cards:
        text = "It cancels the pick." if rules.whot_blocks_pick else "It is no defence."
        yield "whot_blocks_pick", RuleRow("Whot on a pick", text)


def _market(rules: Rules) -> RuleRow:
    if rules.play_from_market:
        return RuleRow("Market", "Take one card. If it fits, you may play it at once.")
    return RuleRow("Market", "Take one card, and your turn is over.")


def _last_card(rules: Rules) -> RuleRow:
    call = "Call it as you go down to one card."
    text = {
        "off": "There is no call.",
        "optional": f"{call} Nobody is caught for forgetting.",
        "enforced": f"{call} If you forget and are caught, you pick {rules.last_card_penalty}.",
    }
    return RuleRow("Last card", text[rules.last_card])


def _check_up(rules: Rules) -> RuleRow:
    pack = sorted(rules.pack(rules.max_players), key=lambda card: card.number)
    barred = list(dict.fromkeys(a_number(card) for card in pack if not rules.can_finish_on(card)))
    if not barred:
        return RuleRow("Check up", "You may finish on any card.")
    return RuleRow("Check up", f"You cannot finish on {_either(barred)}.")


def _match(rules: Rules) -> RuleRow:
    if rules.match == "knockout":
        return RuleRow(
            "Knockout",
            f"Cards left in your hand add to your score, and {rules.knockout_at} puts you out. "
            "The last player in wins.",
        )
    if rules.match == "elimination":
        return RuleRow(
            "Elimination", "The worst hand goes out each round. The last player in wins."
        )
    return RuleRow("One round", "The first to check up wins the game.")


def _either(names: Sequence[str]) -> str:
    return " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
