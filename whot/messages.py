"""Refusals and rule errors, each as a code and an English sentence with named blanks."""

from collections.abc import Mapping
from typing import NamedTuple

ENGLISH = {
    # A move that cannot be read.
    "unknown-move": "There is no move called {given}",
    "whot-needs-shape": "Say which shape you need with your Whot",
    # A move that is not allowed.
    "game-over": "The game is over",
    "round-over": "The round is over",
    "round-already-counted": "This round is over",
    "round-not-over": "This round is not over",
    "not-in-round": "You are not in this round",
    "not-your-turn": "It is not your turn",
    "card-not-held": "You do not have that card",
    "cannot-pass": "You can only pass after drawing a card that you could play",
    "play-drawn": "Play the card you just drew, or pass",
    "play-same-number": "Play another {number}, or pass",
    "play-needed-shape": "Play a {shape} or a Whot, or go to market",
    "play-shape-or-number": "Play a {shape} or {article} {number}, or go to market",
    "defend-with-number": "Defend with {article} {number}, or pick {pick}",
    "defend-with-whot": "Defend with a Whot, or pick {pick}",
    "defend-with-either": "Defend with {article} {number} or a Whot, or pick {pick}",
    "no-defence": "There is no defence here: pick {pick}",
    "cannot-finish-on": "You cannot check up on {effect} here, so go to market",
    "call-first": "Call Last card first",
    "last-card-off": "Nobody calls Last card at this table",
    "last-card-called": "You have already called Last card",
    "last-card-early": "Call Last card with two cards on your turn, or with one at any time",
    "semi-off": "Nobody calls Semi last card at this table",
    "semi-called": "Your call already stands",
    "semi-mistimed": "Call Semi last card with three cards on your turn, or with two at any time",
    "nobody-to-catch": "There is nobody to catch",
    "catch-self": "You cannot catch yourself: call Last card",
    "catch-self-semi": "You cannot catch yourself: call Semi last card",
    # A rule set that cannot be played. These follow the setting's name.
    "unknown-setting": "there is no such setting",
    "not-a-choice": "must be one of {choices}, not {given}",
    "not-a-switch": "must be true or false, not {given}",
    "not-in-range": "must be a whole number from {least} to {most}, not {given}",
    "not-a-card-number": "no shape card has the number {given}",
    "not-a-list": "must be a list of effects, not {given}",
    "number-taken": "{number} is already {effect} ({other})",
    "player-count": "these rules seat 2 to {most} players, not {given}",
    "market-too-small": (
        "{cards} cards each for {players} players would leave fewer than {least} in the market; "
        "deal fewer, seat fewer or use two packs"
    ),
}


class Message(NamedTuple):
    code: str
    values: Mapping[str, object]
    english: str


def message(code: str, **facts: object) -> Message:
    """The message for a code. Its values are the facts that its sentence has a blank for."""
    sentence = ENGLISH[code]
    values = {name: fact for name, fact in facts.items() if "{" + name + "}" in sentence}
    return Message(code, values, sentence.format(article=article(values.get("number")), **values))


def article(number: object) -> str:
    """The English article that goes before a card's number."""
    return "an" if number in (8, 11) else "a"
