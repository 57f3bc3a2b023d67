"""Moves and reasons as sentences."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from whot.cards import Card
from whot.moves import CATCH, LAST_CARD, MARKET, PASS, SEMI_LAST_CARD, Move
from whot.review.reasons import Reason
from whot.view import SeatView

Worded = Callable[[str], str]
"""Puts a text into a table's own names for the shapes. It is never given a player's name."""

_CALLS = {LAST_CARD: "Last card", SEMI_LAST_CARD: "Semi last card"}

_SENTENCES = {
    "check-up": "That checks up.",
    "run-out": "This checks up in one turn: {run}.",
    "defends": "This saves you from picking {number}.",
    "holds-back": "This holds back {name}, who has only {number} card{s}.",
    "keeps-whot": "This keeps {whots} for last.",
    "run": "This plays {size} cards in one turn: {run}.",
    "sheds": "This leaves you a card closer to checking up.",
    "cannot-finish": "You may not check up on {first}, so it goes early.",
    "went-to-market": "{name} has just gone to market on {shapes}.",
    "none-since": "{name} went to market on {shapes}, and has played none since.",
    "keeps-pick": "This keeps your {first} for when a pick matters more.",
    "gives-pick": "This gives {name} a pick of {number}.",
    "keeps-run": "This keeps {first} and {last}, to play in one turn.",
    "own-shape": "This leaves play on {shapes}, and you still hold {number}.",
    "hard-to-follow": "Of the {among} cards that you cannot see, {number} would follow.",
    "points": "This gets {number} points out of your hand.",
    "keeps-pair": "This keeps {first} and {last}, which follow each other.",
    "reach": "What you keep can follow {number} of the {among} unseen shape cards.",
    "market-low": "The market is down to {number}, so the round may end on the count.",
    "close": "No one thing decides it.",
    "no-play": "You have nothing that you can play.",
    "no-defence": "You have no defence that you can play.",
    "call": "Without the call, you can be caught and given {number} card{s}.",
    "last-card": "You are down to one card.",
    "catch": "{name} has not made the call.",
}
KINDS = tuple(_SENTENCES)


def sentence(reason: Reason, names: Sequence[str], worded: Worded = str) -> str:
    cards = [worded(card_name(card)) for card in reason.cards] or [""]
    shape = worded(str(reason.shape))
    return _SENTENCES[reason.kind].format(
        name="" if reason.seat is None else names[reason.seat],
        number=reason.number,
        s="s" * (reason.number != 1),
        among=reason.among,
        whots="your Whot" if reason.number == 1 else "your Whots",
        shapes=shape + ("es" if shape.endswith("s") else "s"),
        size=len(cards),
        run=", ".join(cards),
        first=cards[0],
        last=cards[-1],
    )


def action(move: Move, view: SeatView, worded: Worded = str, *, past: bool = False) -> str:
    """What follows "would", or with `past` what follows "You"."""
    if move.card:
        verb, rest = ("play", "played"), card_name(move.card)
        if move.need:
            rest += f" and {'asked' if past else 'ask'} for a {move.need}"
    elif move == MARKET and view.pick:
        verb, rest = ("pick", "picked"), str(view.pick)
    elif move == MARKET:
        verb, rest = ("go", "went"), "to market"
    elif move == PASS and view.decking:
        verb, rest = ("stop", "stopped"), "there"
    elif move == PASS:
        verb, rest = ("keep", "kept"), "the card"
    elif move == CATCH:
        return "caught" if past else "catch"
    else:
        verb, rest = ("call", "called"), _CALLS[move]
    return worded(f"{verb[past]} {rest}")


def card_name(card: Card) -> str:
    return f"{card.shape} {card.number}" if card.shape else "Whot"
