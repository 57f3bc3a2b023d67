"""A hint: what the master would do now, and why."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from whot.cards import Card
from whot.house.last_card_habits import with_calls
from whot.moves import CATCH, Move
from whot.review.options import Options
from whot.review.reasons import Reason, main_reason
from whot.review.wording import ENGLISH, Wording, master_would, sentence
from whot.view import SeatView


class Advice(NamedTuple):
    moves: tuple[Move, ...]
    """One move, or a call and the card that goes with it."""
    reason: Reason


class Hint(NamedTuple):
    text: str
    move: Move | None = None
    """The move meant. Where a call comes before a card, it is the card's."""
    card: Card | None = None


def advise(view: SeatView) -> Advice | None:
    """None when the seat has nothing to do."""
    if not view.legal_moves:
        return None
    weighed: list[Options] = []

    def turn_move(view: SeatView) -> Move:
        weighed.append(Options(view))
        return weighed[0].best

    if (first := with_calls(view, turn_move)) is None:
        return None
    if weighed:
        best = weighed[0].best
        return Advice((best,) if first == best else (first, best), main_reason(weighed[0]))
    if first == CATCH:
        return Advice((first,), Reason("catch", view.exposed))
    if view.exposed == view.seat:
        return Advice((first,), Reason("call", number=view.rules.last_card_penalty))
    return Advice((first,), Reason("last-card"))


def hint(view: SeatView, names: Sequence[str], say: Wording = ENGLISH) -> Hint:
    """`names` are by seat."""
    if (advice := advise(view)) is None:
        return Hint(say.gettext("Wait for your turn"))
    text = f"{master_would(advice.moves, view, say)} {sentence(advice.reason, names, say)}"
    return Hint(text, advice.moves[-1], advice.moves[-1].card)
