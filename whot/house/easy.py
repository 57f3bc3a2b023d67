"""The easy player: it plays a random legal card, and sometimes forgets to call or catch."""

from __future__ import annotations

from random import Random

from whot.moves import CATCH, LAST_CARD, MARKET, PASS, PLAYS, SEMI_LAST_CARD, Move
from whot.view import SeatView

FORGET_CHANCE = 0.25
CATCH_CHANCE = 0.5


def choose(view: SeatView, rng: Random) -> Move | None:
    moves = view.legal_moves
    if CATCH in moves and rng.random() < CATCH_CHANCE:
        return CATCH
    if view.seat != view.turn:
        return None
    if view.exposed == view.seat:
        return LAST_CARD
    cards = list(dict.fromkeys(move.card for move in moves if move.card))
    if not cards:
        return PASS if PASS in moves else MARKET
    if LAST_CARD in moves and len(view.hand) == 2 and rng.random() >= FORGET_CHANCE:
        return LAST_CARD
    if SEMI_LAST_CARD in moves and len(view.hand) == 3 and rng.random() >= FORGET_CHANCE:
        return SEMI_LAST_CARD
    return rng.choice(PLAYS[rng.choice(cards)])
