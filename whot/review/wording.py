"""Moves and reasons as whole sentences, in English unless the caller brings a translation."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from whot.cards import Card
from whot.moves import CATCH, LAST_CARD, MARKET, PASS, SEMI_LAST_CARD, Move
from whot.review.reasons import Reason
from whot.view import SeatView


class Wording(NamedTuple):
    """A language. Its functions are given English with the blanks still in it."""

    gettext: Callable[[str], str]
    ngettext: Callable[[str, str, int], str]
    term: Callable[[str], str]
    """Names cards and shapes: "circle 7", "a circle" or "circles"."""


ENGLISH = Wording(str, lambda one, many, number: one if number == 1 else many, str)
CALL_NAMES: dict[object, str] = {LAST_CARD: "Last card", SEMI_LAST_CARD: "Semi last card"}

REASONS: dict[str, str | tuple[str, str]] = {
    "check-up": "That checks up.",
    "run-out": "This checks up in one turn: {run}.",
    "defends": "This saves you from picking {number}.",
    "holds-back": (
        "This holds back {name}, who has only {number} card.",
        "This holds back {name}, who has only {number} cards.",
    ),
    "count-near": (
        "The market is down to {among}, and this gets {number} points out of your hand "
        "before any count."
    ),
    "keeps-whot": ("This keeps your Whot for last.", "This keeps your Whots for last."),
    "run": "This plays {size} cards in one turn: {run}.",
    "sheds": "This leaves you a card closer to checking up.",
    "cannot-finish": "You may not check up on {first}, so it goes early.",
    "went-to-market": "{name} has just gone to market on {shapes}.",
    "none-since": "{name} went to market on {shapes}, and has played none since.",
    "keeps-pick": "This keeps your {first} for when a pick matters more.",
    "gives-pick": "This gives {name} a pick of {number}.",
    "keeps-run": "This keeps {first} and {last}, to play in one turn.",
    "own-shape": "This leaves play on {shapes}, and you still hold {number}.",
    "hard-to-follow": (
        "This leaves {first} on top, and {number} of {among} unseen cards would follow."
    ),
    "points": "This gets {number} points out of your hand.",
    "keeps-pair": "This keeps {first} and {last}, which follow each other.",
    "reach": "What you keep can follow {number} of the {among} unseen shape cards.",
    "market-low": "The market is down to {number}, so the round may end on the count.",
    "close": "No one thing decides it.",
    "no-play": "You have nothing that you can play.",
    "no-defence": "You have no defence that you can play.",
    "call": (
        "Without the call, you can be caught and given {number} card.",
        "Without the call, you can be caught and given {number} cards.",
    ),
    "last-card": "You are down to one card.",
    "catch": "{name} has not made the call.",
}
KINDS = tuple(REASONS)


def sentence(reason: Reason, names: Sequence[str], say: Wording = ENGLISH) -> str:
    cards = [say.term(card_name(card)) for card in reason.cards] or [""]
    english, shape = REASONS[reason.kind], str(reason.shape)
    if reason.kind == "hard-to-follow" and reason.shape:
        text = say.gettext(
            "This leaves play on {shapes}, and {number} of {among} unseen cards would follow."
        )
    elif isinstance(english, str):
        text = say.gettext(english)
    else:
        text = say.ngettext(*english, reason.number)
    return text.format(
        name="" if reason.seat is None else names[reason.seat],
        number=reason.number,
        among=reason.among,
        shapes=say.term(shape + ("es" if shape.endswith("s") else "s")),
        size=len(cards),
        run=", ".join(cards),
        first=cards[0],
        last=cards[-1],
    )


def master_would(moves: Sequence[Move], view: SeatView, say: Wording = ENGLISH) -> str:
    """`moves` is one move, or a call and the card that goes with it."""
    move, has_call = moves[-1], len(moves) > 1
    if move.need and has_call:
        text = say.gettext("The master would call {call}, then play {card} and ask for {shape}.")
    elif has_call:
        text = say.gettext("The master would call {call}, then play {card}.")
    elif move.need:
        text = say.gettext("The master would play {card} and ask for {shape}.")
    elif move.card:
        text = say.gettext("The master would play {card}.")
    elif move == MARKET and view.pick:
        text = say.gettext("The master would pick {pick}.")
    elif move == MARKET:
        text = say.gettext("The master would go to market.")
    elif move == PASS and view.decking:
        text = say.gettext("The master would stop there.")
    elif move == PASS:
        text = say.gettext("The master would keep the card.")
    elif move == CATCH:
        text = say.gettext("The master would catch.")
    else:
        text = say.gettext("The master would call {call}.")
    return text.format(call=CALL_NAMES.get(moves[0]), **_blanks(move, view, say))


def you_did(move: Move, view: SeatView, say: Wording = ENGLISH, *, uncalled: bool = False) -> str:
    """For any move but a catch. `uncalled` is for a card that needed a call."""
    if move.need and uncalled:
        text = say.gettext(
            "You played {card} and asked for {shape} without the call, and were caught."
        )
    elif uncalled:
        text = say.gettext("You played {card} without the call, and were caught.")
    elif move.need:
        text = say.gettext("You played {card} and asked for {shape}.")
    elif move.card:
        text = say.gettext("You played {card}.")
    elif move == MARKET and view.pick:
        text = say.gettext("You picked {pick}.")
    elif move == MARKET:
        text = say.gettext("You went to market.")
    elif move == PASS:
        text = (
            say.gettext("You stopped there.") if view.decking else say.gettext("You kept the card.")
        )
    else:
        text = say.gettext("You called {call}.")
    return text.format(call=CALL_NAMES.get(move), **_blanks(move, view, say))


def card_name(card: Card) -> str:
    return f"{card.shape} {card.number}" if card.shape else "Whot"


def _blanks(move: Move, view: SeatView, say: Wording) -> dict[str, object]:
    return {
        "card": move.card and say.term(card_name(move.card)),
        "shape": move.need and say.term(f"a {move.need}"),
        "pick": view.pick,
    }
