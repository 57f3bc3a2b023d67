"""A sensible player."""

from whot.moves import CATCH, LAST_CARD, Move
from whot.view import SeatView


def choose(view: SeatView) -> Move | None:
    moves = view.legal_moves
    plays = [move for move in moves if move.card]
    if CATCH in moves:
        return CATCH
    if LAST_CARD in moves and (plays or len(view.hand) == 1):
        return LAST_CARD
    return (plays or moves)[0]
