"""A slow player that plays its moves out, to show how much the master leaves to be won.

It deals the unseen cards in ways that fit what its seat has seen. The master plays its seat from
there on, and the level that it expects plays the rest. Name it in the arena as
`whot.tools.search:against_normal`.
"""

from math import sqrt
from random import Random

from whot.house.last_card_habits import with_calls
from whot.moves import Move
from whot.review.judging import costs_of
from whot.review.options import Options
from whot.tools.playouts import play_out, sample_round
from whot.view import SeatView

DEALS = 100
# A few playouts are mostly luck, so the master's own estimate counts as this many more.
TRUST = 50
# The standard deviation of the difference between two moves' wins on one deal, roughly.
LUCK = 0.4


def against_easy(view: SeatView) -> Move | None:
    return with_calls(view, lambda view: best_move(view, "easy"))


def against_normal(view: SeatView) -> Move | None:
    return with_calls(view, lambda view: best_move(view, "normal"))


def against_master(view: SeatView) -> Move | None:
    return with_calls(view, lambda view: best_move(view, "master"))


def best_move(view: SeatView, others: str, deals: int = DEALS) -> Move:
    """The turn move that wins the round most often. The same view always gives the same move."""
    options = Options(view)
    if not options.by_move[options.best].plan.kept:
        return options.best
    # The master's move comes first, so that it wins a tie.
    costs = {options.best: 0.0} | costs_of(options)
    wins = {move: -TRUST * cost / 100 for move, cost in costs.items()}
    for left in range(deals, 0, -1):
        within_reach = max(wins.values()) - LUCK * sqrt(left)
        wins = {move: won for move, won in wins.items() if won >= within_reach}
        if len(wins) == 1:
            break
        # Every move meets the same cards and the same chances, so that luck cancels.
        seed = f"{view.hand}/{view.pile}/{left}"
        round = sample_round(view, Random(seed))
        for move in wins:
            wins[move] += play_out(round, move, Random(f"{seed}/on"), own="master", others=others)
    return max(wins, key=wins.__getitem__)
