"""The normal player: it picks a card by a fixed list of preferences."""

from __future__ import annotations

from random import Random

from whot.cards import WHOT, Card, Effect, Shape, points
from whot.house.last_card_habits import with_calls
from whot.house.turn_plans import goes_again, plans
from whot.legality import matches
from whot.moves import MARKET, PASS, Move
from whot.rules import PICKS
from whot.view import SeatView

NEARLY_OUT = 2


def choose(view: SeatView, rng: Random) -> Move | None:
    return with_calls(view, _turn_move)


def _turn_move(view: SeatView) -> Move:
    for plan in plans(view):
        if not plan.kept:
            return plan.moves[0]
    cards = [move.card for move in view.legal_moves if move.card]
    if not cards:
        return PASS if PASS in view.legal_moves else MARKET
    card = max(cards, key=lambda card: _preference(view, card))
    if card == WHOT:
        return Move("play", WHOT, max(Shape, key=lambda shape: _strength(view, shape)))
    return Move("play", card)


def _preference(view: SeatView, card: Card) -> tuple[int, ...]:
    """A sort key for cards, with the most important preference first."""
    rest = list(view.hand)
    rest.remove(card)
    free = view.rules.frees(card)
    followed = any(other != WHOT and (free or matches(other, card)) for other in rest)
    leaves_a_finish = any(map(view.rules.can_finish_on, rest))
    return (
        leaves_a_finish,
        card != WHOT,
        _holds_back(view, card),
        goes_again(view, card) and followed,
        view.rules.decks(card, rest),
        view.rules.effect_of(card) not in PICKS,
        sum(other.shape == card.shape for other in rest),
        card.points,
    )


def _holds_back(view: SeatView, card: Card) -> bool:
    """Whether the card holds back a player who is nearly out."""
    effect = view.rules.effect_of(card)
    if effect is Effect.GENERAL_MARKET:
        return any(view.counts[seat] <= NEARLY_OUT for seat in view.others)
    attacks = effect in PICKS or effect is Effect.SUSPENSION
    return attacks and view.counts[view.others[0]] <= NEARLY_OUT


def _strength(view: SeatView, shape: Shape) -> tuple[int, int]:
    cards = [card for card in view.hand if card.shape == shape]
    return len(cards), points(cards)
