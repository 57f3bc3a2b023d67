"""A form field for every setting. The engine says what each may hold; only the wording is here."""

from __future__ import annotations

from typing import Any

from django import forms

from whot import Effect
from whot.cards import CARD_NUMBERS
from whot.rules import CHOICES, LOCAL_RULES, NULLABLE, NUMBERED_EFFECTS, RANGES, SWITCHES

GROUPS = {
    "The deal": ("hand_size", "whot_cards", "two_packs_from"),
    "Special cards": (*map(str, NUMBERED_EFFECTS), "star_suspends_two"),
    "Picks and market": ("defence", "whot_blocks_pick", "play_from_market", "empty_market"),
    "Last card and check up": ("last_card", "last_card_penalty", "no_finish_on"),
    "Local rules": LOCAL_RULES,
    "Winning": ("match", "knockout_at", "ranking"),
    "The clock": ("turn_seconds",),
}

_WORDING = {
    "max_players": ("Most players", "The biggest table that may use these rules."),
    "hand_size": ("Cards each", "Fewer cards make a quicker game."),
    "whot_cards": ("Whots in a pack", "A Whot lets its player ask for a shape."),
    "two_packs_from": ("Two packs", "A second pack keeps the market going at a big table."),
    "hold_on": ("Hold on", "You go again."),
    "pick_two": ("Pick two", "The next player picks two."),
    "pick_three": ("Pick three", "The next player picks three."),
    "suspension": ("Suspension", "The next player misses a turn."),
    "general_market": ("General market", "Everyone else takes a card, and you go again."),
    "star_suspends_two": ("A star suspends two", "When the Suspension card is a star."),
    "defence": ("Defending a pick", "A defence is a card of the same number."),
    "whot_blocks_pick": ("A Whot cancels a pick", "Play it, and nobody picks."),
    "play_from_market": ("Play from the market", "If the card you take fits, play it at once."),
    "empty_market": ("When the market runs out", ""),
    "last_card": ("Calling Last card", "The warning you give as you go down to one card."),
    "last_card_penalty": ("Penalty", "Cards to pick when you are caught."),
    "no_finish_on": ("No checking up on", "A ticked card cannot be the last that you play."),
    "double_decking": ("Double decking", "Play several plain cards of one number in a turn."),
    "any_card_after_hold_on": ("Any card after Hold on", "It need not match the Hold on."),
    "semi_last_card": ("Semi last card", "A call as you go down to two cards, too."),
    "match": ("The game is", ""),
    "knockout_at": ("Knockout score", "In a knockout, this score puts you out."),
    "ranking": ("The best hand has", "It sets the places, and wins if the cards run out."),
    "turn_seconds": ("Seconds a turn", "Empty for no clock. Public tables always have one."),
}
_OPTIONS = {
    "grow": "The pick moves on and grows",
    "pass": "The pick moves on, the same size",
    "none": "No defence: you must pick",
    "off": "Nobody calls",
    "optional": "Call if you like",
    "enforced": "Call, or be caught",
    "reshuffle": "Shuffle the pile into a new market",
    "tender": "Tender: stop, and the best hand wins",
    "points": "The lowest points",
    "cards": "The fewest cards",
    "single": "One round",
    "knockout": "Knockout: leftover points add up until you are out",
    "elimination": "Elimination: the worst hand goes out each round",
}
_LONGEST_MENU = 12


def field_for(setting: str) -> forms.Field:
    label, help_text = _WORDING[setting]
    words: dict[str, Any] = {"label": label, "help_text": help_text, "label_suffix": ""}
    if setting in SWITCHES:
        return forms.BooleanField(required=False, **words)
    if setting in CHOICES:
        options = [(choice, _OPTIONS[choice]) for choice in CHOICES[setting]]
        return forms.ChoiceField(choices=options, widget=forms.RadioSelect, **words)
    if setting in NUMBERED_EFFECTS:
        return _menu({number: str(number) for number in CARD_NUMBERS}, "Off", words)
    if setting in RANGES:
        return _number(setting, words)
    return forms.MultipleChoiceField(
        choices=[(effect.value, effect.label) for effect in Effect],
        widget=forms.CheckboxSelectMultiple,
        required=False,
        **words,
    )


def _number(setting: str, words: dict[str, Any]) -> forms.Field:
    allowed, nullable = RANGES[setting], setting in NULLABLE
    least, most = allowed[0], allowed[-1]
    if setting == "two_packs_from":
        names = {players: f"{players}+ players" for players in allowed} | {least: "Always"}
        return _menu(names, "Never", words)
    if len(allowed) <= _LONGEST_MENU:
        return _menu({n: str(n) for n in allowed}, "Off" if nullable else None, words)
    refusal = f"Give a whole number from {least} to {most}."
    return forms.IntegerField(
        min_value=least,
        max_value=most,
        required=not nullable,
        error_messages=dict.fromkeys(("required", "invalid", "min_value", "max_value"), refusal),
        widget=forms.NumberInput({"inputmode": "numeric"}),
        **words,
    )


def _menu(names: dict[int, str], nothing: str | None, words: dict[str, Any]) -> forms.Field:
    choices: list[tuple[int | str, str]] = [*names.items()]
    return forms.TypedChoiceField(
        choices=[*choices, ("", nothing)] if nothing else choices,
        coerce=int,
        empty_value=None,
        required=nothing is None,
        **words,
    )
