"""The ways a turn can go, with Hold on, decking and their like followed through to the end."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from whot.cards import Card, Effect, Shape
from whot.legality import matches
from whot.moves import MARKET, PASS, PLAYS, Move
from whot.view import SeatView

# A big hand has too many orders to try them all, so its chains are followed only this far.
SMALL_HAND = 6
SHORT_CHAIN = 3


class Plan(NamedTuple):
    moves: tuple[Move, ...]
    kept: tuple[Card, ...]
    """What is left of the hand, not counting cards still to be drawn."""
    call_card: Card
    need: Shape | None


def plans(view: SeatView, *, stalling: bool = False) -> Iterator[Plan]:
    """Every different way to finish this turn, the shortest first.

    Going to market is among them only with nothing but a Whot to play, or when `stalling`.
    """
    longest = SMALL_HAND if len(view.hand) <= SMALL_HAND else SHORT_CHAIN
    openings = [move for move in view.legal_moves if move.takes_turn]
    waiting = deque([(Plan((), view.hand, view.call_card, view.need), openings)])
    reached, decks = set(), view.rules.decks
    while waiting:
        start, moves = waiting.popleft()
        if not stalling and any(move.card and move.card.shape for move in moves):
            moves = [move for move in moves if move.card]
        for move in moves:
            plan = _after(start, move)
            card = move.card
            goes_on = card and plan.kept and (goes_again(view, card) or decks(card, plan.kept))
            if not goes_on or len(plan.moves) == longest:
                yield plan
            elif (plan.kept, move.card) not in reached:
                reached.add((plan.kept, move.card))
                waiting.append((plan, _follow_ups(view, plan)))


def goes_again(view: SeatView, card: Card) -> bool:
    """Whether whoever plays this card has the next turn too."""
    if view.rules.effect_of(card) in (Effect.HOLD_ON, Effect.GENERAL_MARKET):
        return True
    return view.rules.skips(card) >= len(view.playing) - 1


def _after(plan: Plan, move: Move) -> Plan:
    if not move.card:
        return Plan((*plan.moves, move), plan.kept, plan.call_card, plan.need)
    place = plan.kept.index(move.card)
    kept = plan.kept[:place] + plan.kept[place + 1 :]
    return Plan((*plan.moves, move), kept, move.card, move.need)


def _follow_ups(view: SeatView, plan: Plan) -> list[Move]:
    if len(plan.kept) == 1 and not view.rules.can_finish_on(plan.kept[0]):
        return [MARKET]
    held, laid = dict.fromkeys(plan.kept), plan.call_card
    if view.rules.decks(laid, held):
        return [*(PLAYS[card][0] for card in held if card.number == laid.number), PASS]
    cards = [card for card in held if view.rules.frees(laid) or matches(card, laid)]
    return [*(move for card in cards for move in PLAYS[card]), MARKET]
