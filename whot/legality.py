"""Which moves are open, and why the others are not.

The list of legal moves is made from the refusals, so the two cannot disagree.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from whot.cards import WHOT, Card, Shape
from whot.moves import CATCH, LAST_CARD, MARKET, PASS, PLAYS, SEMI_LAST_CARD, Move

if TYPE_CHECKING:
    from whot.round import Round


def legal_moves(round: Round, seat: int) -> tuple[Move, ...]:
    if _absent(round, seat):
        return ()
    moves: list[Move] = []
    if seat == round.turn:
        for card in dict.fromkeys(round.hands[seat]):
            if not _finish_refusal(round, card) and follows(round, card):
                moves += PLAYS[card]
        moves.append(PASS if _may_pass(round) else MARKET)
    if not _call_refusal(round, seat):
        moves.append(LAST_CARD)
    if not _semi_refusal(round, seat):
        moves.append(SEMI_LAST_CARD)
    if not _catch_refusal(round, seat):
        moves.append(CATCH)
    return tuple(moves)


def refusal(round: Round, seat: int, move: Move) -> str | None:
    """Why this seat cannot make this move, in a player's words; None if it can."""
    if reason := _absent(round, seat):
        return reason
    if move == LAST_CARD:
        return _call_refusal(round, seat)
    if move == SEMI_LAST_CARD:
        return _semi_refusal(round, seat)
    if move == CATCH:
        return _catch_refusal(round, seat)
    if seat != round.turn:
        return "It is not your turn"
    if move.card is None:
        if move == PASS and not _may_pass(round):
            return "You can only pass after drawing a card that you could play"
        return _advice(round) if move == MARKET and _may_pass(round) else None
    if move.card not in round.hands[seat]:
        return "You do not have that card"
    return _finish_refusal(round, move.card) if follows(round, move.card) else _advice(round)


def follows(round: Round, card: Card) -> bool:
    """Whether the card may go on the pile as it stands."""
    if round.drawn:
        return card == round.drawn
    call_card = round.pile[-1]
    if round.decking or round.free:
        return round.free or card.number == call_card.number
    if round.pick:
        if card == WHOT:
            return round.rules.whot_blocks_pick
        return round.rules.defence != "none" and card.number == call_card.number
    return matches(card, call_card, round.need)


def matches(card: Card, call_card: Card, need: Shape | None = None) -> bool:
    """Whether the card goes on this call card when no pick is owed."""
    if card == WHOT:
        return True
    if need:
        return card.shape == need
    return card.shape == call_card.shape or card.number == call_card.number


def wanted(round: Round) -> tuple[str, ...]:
    """What would follow the call card, in words: ("a circle", "a 7")."""
    number = round.call_card.number
    by_number = f"an {number}" if number in (8, 11) else f"a {number}"
    if round.decking or round.free:
        return ("any card",) if round.free else (f"another {number}",)
    if round.pick:
        defence = (by_number,) if round.rules.defence != "none" else ()
        return (*defence, "a Whot") if round.rules.whot_blocks_pick else defence
    if round.need:
        return f"a {round.need}", "a Whot"
    return f"a {round.call_card.shape}", by_number


def _may_pass(round: Round) -> bool:
    return round.decking or round.drawn is not None


def _advice(round: Round) -> str:
    if round.drawn:
        return "Play the card you just drew, or pass"
    options = " or ".join(wanted(round))
    if not round.pick:
        return f"Play {options}, or {'pass' if round.decking else 'go to market'}"
    if options:
        return f"Defend with {options}, or pick {round.pick}"
    return f"There is no defence here: pick {round.pick}"


def _absent(round: Round, seat: int) -> str | None:
    if round.result:
        return "The round is over"
    return None if seat in round.playing else "You are not in this round"


def _finish_refusal(round: Round, card: Card) -> str | None:
    if len(round.hands[round.turn]) > 1:
        return None
    effect = round.rules.effect_of(card)
    if effect and effect in round.rules.no_finish_on:
        return f"You cannot check up on {effect.label} here, so go to market"
    return "Call Last card first" if round.exposed == round.turn else None


def _call_refusal(round: Round, seat: int) -> str | None:
    if round.rules.last_card == "off":
        return "Nobody calls Last card at this table"
    if seat in round.called:
        return "You have already called Last card"
    held = len(round.hands[seat])
    if held == 1 or (held == 2 and seat == round.turn):
        return None
    return "Call Last card with two cards on your turn, or with one at any time"


def _semi_refusal(round: Round, seat: int) -> str | None:
    if not round.rules.has_semi_call:
        return "Nobody calls Semi last card at this table"
    if seat in round.semi_called or seat in round.called:
        return "Your call already stands"
    held = len(round.hands[seat])
    if held == 2 or (held == 3 and seat == round.turn):
        return None
    return "Call Semi last card with three cards on your turn, or with two at any time"


def _catch_refusal(round: Round, seat: int) -> str | None:
    if round.exposed is None:
        return "There is nobody to catch"
    if round.exposed != seat:
        return None
    call = "Last card" if round.missed == LAST_CARD else "Semi last card"
    return f"You cannot catch yourself: call {call}"
