"""Checking what a player in the arena answers, and describing a foul so that it can be mended."""

from __future__ import annotations

import reprlib

from whot.errors import WhotError
from whot.game import Game
from whot.house.entrants import Entrant, own_traceback
from whot.moves import Move
from whot.view import SeatView


class FoulError(WhotError):
    """A player raised, or answered with something other than a legal move."""


def checked_move(
    name: str, entrant: Entrant, game: Game, view: SeatView, secret: str
) -> Move | None:
    def foul(reason: str) -> FoulError:
        return FoulError(f"{name} {reason}\n\n{_position(game, view, secret)}")

    try:
        answer = entrant(view)
    except (Exception, SystemExit) as error:
        raise foul(f"raised an error\n{own_traceback(error)}") from error
    if answer is None:
        if view.seat == view.turn:
            raise foul("returned None on its own turn")
        return None
    if not isinstance(answer, Move | str):
        given = f"{reprlib.repr(answer)} ({type(answer).__name__})"
        raise foul(f"returned {given}, which is not a Move, a move's text or None")
    try:
        move = Move.parse(answer)
        if move not in view.legal_moves:
            # The engine words the refusal.
            game.play(view.seat or 0, move)
    except WhotError as error:
        raise foul(f"returned {reprlib.repr(answer)}: {error}") from None
    return move


def _position(game: Game, view: SeatView, secret: str) -> str:
    turn = "its own" if view.seat == view.turn else f"seat {view.turn}'s, so it may return None"
    demand = f", needing a {view.need}" if view.need else f", pick {view.pick}" * bool(view.pick)
    counts = ", ".join(f"seat {seat} has {view.counts[seat]}" for seat in view.playing)
    return "\n".join(
        [
            f"Secret: {secret}",
            f"Seat:   {view.seat}, in round {game.round_number}",
            f"Turn:   number {game.turn_moves + 1}, which is {turn}",
            f"Call:   {view.call_card}{demand}",
            f"Hand:   {' '.join(map(str, view.hand))}",
            f"Cards:  {counts}; market {view.market_size}",
            f"Legal:  {' '.join(map(str, view.legal_moves))}",
        ]
    )
