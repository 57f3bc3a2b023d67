"""Which moves are open, and why the others are not.

The list of legal moves is made from the refusals, so the two cannot disagree.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from whot.cards import WHOT, Card, Shape
from whot.messages import Message, article, message
from whot.moves import CATCH, LAST_CARD, MARKET, PASS, PLAYS, SEMI_LAST_CARD, Move

if TYPE_CHECKING:
    from whot.round import Round


def legal_moves(round: Round, seat: int) -> tuple[Move, ...]:
    if _seat_refusal(round, seat):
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
    """The code in `messages` for why this seat cannot make this move; None if it can."""
    if reason := _seat_refusal(round, seat):
        return reason
    if move == LAST_CARD:
        return _call_refusal(round, seat)
    if move == SEMI_LAST_CARD:
        return _semi_refusal(round, seat)
    if move == CATCH:
        return _catch_refusal(round, seat)
    if seat != round.turn:
        return "not-your-turn"
    if move.card is None:
        if move == PASS and not _may_pass(round):
            return "cannot-pass"
        return _follow_refusal(round) if move == MARKET and _may_pass(round) else None
    if move.card not in round.hands[seat]:
        return "card-not-held"
    if not follows(round, move.card):
        return _follow_refusal(round)
    return _finish_refusal(round, move.card)


def explain(round: Round, move: Move, code: str) -> Message:
    """A refusal's message, with its values taken from the position."""
    effect = round.rules.effect_of(move.card) if move.card else None
    return message(
        code,
        shape=round.need or round.call_card.shape,
        number=round.call_card.number,
        pick=round.pick,
        effect=effect and effect.label,
    )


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
    by_number = f"{article(number)} {number}"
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


def _follow_refusal(round: Round) -> str:
    if round.drawn:
        return "play-drawn"
    if round.decking:
        return "play-same-number"
    if not round.pick:
        return "play-needed-shape" if round.need else "play-shape-or-number"
    if round.rules.defence == "none":
        return "defend-with-whot" if round.rules.whot_blocks_pick else "no-defence"
    return "defend-with-either" if round.rules.whot_blocks_pick else "defend-with-number"


def _seat_refusal(round: Round, seat: int) -> str | None:
    if round.result:
        return "round-over"
    return None if seat in round.playing else "not-in-round"


def _finish_refusal(round: Round, card: Card) -> str | None:
    if len(round.hands[round.turn]) > 1:
        return None
    if round.rules.effect_of(card) in round.rules.no_finish_on:
        return "cannot-finish-on"
    return "call-first" if round.exposed == round.turn else None


def _call_refusal(round: Round, seat: int) -> str | None:
    if round.rules.last_card == "off":
        return "last-card-off"
    if seat in round.called:
        return "last-card-called"
    held = len(round.hands[seat])
    if held == 1 or (held == 2 and seat == round.turn):
        return None
    return "last-card-early"


def _semi_refusal(round: Round, seat: int) -> str | None:
    if not round.rules.has_semi_call:
        return "semi-off"
    if seat in round.semi_called or seat in round.called:
        return "semi-called"
    held = len(round.hands[seat])
    if held == 2 or (held == 3 and seat == round.turn):
        return None
    return "semi-mistimed"


def _catch_refusal(round: Round, seat: int) -> str | None:
    if round.exposed is None:
        return "nobody-to-catch"
    if round.exposed != seat:
        return None
    return "catch-self" if round.missed == LAST_CARD else "catch-self-semi"
