"""Calling Last card and catching, for the players who never forget."""

from __future__ import annotations

from collections.abc import Callable

from whot.moves import CATCH, LAST_CARD, SEMI_LAST_CARD, Move
from whot.view import SeatView


def with_calls(view: SeatView, turn_move: Callable[[SeatView], Move]) -> Move | None:
    """Any catch or call that is due, and otherwise the turn move."""
    if CATCH in view.legal_moves:
        return CATCH
    may_call = LAST_CARD in view.legal_moves
    if may_call and len(view.hand) == 1:
        return LAST_CARD
    may_semi = SEMI_LAST_CARD in view.legal_moves
    if may_semi and view.exposed == view.seat:
        return SEMI_LAST_CARD
    if view.seat != view.turn:
        return None
    move = turn_move(view)
    if move.card and (may_call or may_semi):
        return LAST_CARD if may_call else SEMI_LAST_CARD
    return move
