"""What one move cost, in points of the chance of winning the round, judged from a seat's view.

The master's scores rank moves, but have no unit. The constants below give them one: they are
fitted to playouts, and `python -m whot playouts` measures how well they fit.
"""

from __future__ import annotations

from math import inf
from typing import NamedTuple

from whot.house import master
from whot.moves import LAST_CARD, SEMI_LAST_CARD, Move
from whot.review.options import Options
from whot.review.reasons import Reason, reasons_against
from whot.view import SeatView

# A move costs its gap in the master's score, times its style's rate, over players x (cards + 2):
# the same gap matters less at a bigger table, and further from checking up.
RATES = {
    "duel": 6.9,
    "table": 7.0,
    "duel-tender": 6.8,
    "table-tender": 10.9,
    "duel-knockout": 6.8,
    "table-knockout": 7.2,
}
# The master overrates the difference between playing a card and going to market.
MARKET_DISCOUNT = 0.65
# A missed check-up costs this much of the others' share of the win, and nothing costs more.
MISSED_CHECK_UP = 80
# Being caught costs this, over cards + 2.
CAUGHT = 60

# With less than this between the best move and the worst, there was no real choice.
LEAST_STAKE = 1.0
FLAGGED_FROM = 5.0


class Choice(NamedTuple):
    view: SeatView
    played: Move
    best: Move
    """The master's move. It is a call when the mistake was to leave that out."""
    costs: dict[Move, float]
    """For every move that could have been made."""
    stake: float
    """What the worst card, or the move played if that was worse, would have cost."""
    reasons: tuple[Reason, ...]
    """Why `best` is better. Empty unless the move is flagged."""

    @property
    def cost(self) -> float:
        return self.costs[self.played]

    @property
    def flagged(self) -> bool:
        return self.cost >= FLAGGED_FROM


def is_forced(view: SeatView, played: Move) -> bool:
    """A quick test for a turn with nothing to choose, made before any move is scored."""
    cards = [move for move in view.legal_moves if move.card]
    return not cards or (cards == [played] and not master.stalls(view))


def judge(options: Options, played: Move) -> Choice | None:
    """None if this turn move was no real choice."""
    if options.empties_market(options.best) or options.empties_market(played):
        return None
    costs = costs_of(options)
    stake = max(cost for move, cost in costs.items() if move.card or move == played)
    if stake < LEAST_STAKE:
        return None
    reasons = reasons_against(options, played) if costs[played] >= FLAGGED_FROM else ()
    return Choice(options.view, played, options.best, costs, stake, reasons)


def judge_caught(view: SeatView, played: Move) -> Choice:
    """Playing a card without the call that it needed, and being caught."""
    call = LAST_CARD if len(view.hand) == 2 else SEMI_LAST_CARD
    cost = CAUGHT / (len(view.hand) + 2)
    costs = {move: cost for move in view.legal_moves if move.takes_turn} | {call: 0}
    reason = Reason("call", number=view.rules.last_card_penalty)
    return Choice(view, played, call, costs, cost, (reason,))


def costs_of(options: Options) -> dict[Move, float]:
    return {move: _cost(options, move) for move in options.by_move}


def _cost(options: Options, move: Move) -> float:
    view, players = options.view, len(options.view.playing)
    best, score = options.by_move[options.best].score, options.by_move[move].score
    if score >= best:
        return 0
    most = MISSED_CHECK_UP * (1 - 1 / players)
    if best == inf:
        return most
    rate = RATES[master.style(view.rules, players)] / players / (len(view.hand) + 2)
    if not (move.card and options.best.card):
        rate *= MARKET_DISCOUNT
    return min((best - score) * rate, most)
