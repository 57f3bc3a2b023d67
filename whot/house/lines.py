"""The ways a turn can go, with Hold on and its like followed through to the end."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from whot.cards import Card, Shape
from whot.legality import matches
from whot.moves import MARKET, PLAYS, Move
from whot.rules import Effect
from whot.view import SeatView

# A big hand has too many orders to try them all, so its chains are followed only this far.
SMALL_HAND = 6
SHORT_CHAIN = 3


class Line(NamedTuple):
    moves: tuple[Move, ...]
    kept: tuple[Card, ...]
    """What is left of the hand, not counting cards still to be drawn."""
    call_card: Card
    need: Shape | None


def lines(view: SeatView, *, stalling: bool = False) -> Iterator[Line]:
    """Every different way to finish this turn, the shortest first.

    Going to market is among them only with nothing but a Whot to play, or when `stalling`.
    """
    longest = SMALL_HAND if len(view.hand) <= SMALL_HAND else SHORT_CHAIN
    openings = [move for move in view.legal_moves if move.takes_turn]
    waiting = deque([(Line((), view.hand, view.call_card, view.need), openings)])
    reached = set()
    while waiting:
        start, moves = waiting.popleft()
        if not stalling and any(move.card and move.card.shape for move in moves):
            moves = [move for move in moves if move.card]
        for move in moves:
            line = _after(start, move)
            goes_on = move.card and line.kept and goes_again(view, move.card)
            if not goes_on or len(line.moves) == longest:
                yield line
            elif (line.kept, move.card) not in reached:
                reached.add((line.kept, move.card))
                waiting.append((line, _follow_ups(view, line)))


def goes_again(view: SeatView, card: Card) -> bool:
    """Whether whoever plays this card has the next turn too."""
    if view.rules.effect_of(card) in (Effect.HOLD_ON, Effect.GENERAL_MARKET):
        return True
    return view.rules.skips(card) >= len(view.playing) - 1


def _after(line: Line, move: Move) -> Line:
    if not move.card:
        return Line((*line.moves, move), line.kept, line.call_card, line.need)
    place = line.kept.index(move.card)
    kept = line.kept[:place] + line.kept[place + 1 :]
    return Line((*line.moves, move), kept, move.card, move.need)


def _follow_ups(view: SeatView, line: Line) -> list[Move]:
    if len(line.kept) == 1 and not view.rules.can_finish_on(line.kept[0]):
        return [MARKET]
    cards = [card for card in dict.fromkeys(line.kept) if matches(card, line.call_card)]
    return [*(move for card in cards for move in PLAYS[card]), MARKET]
