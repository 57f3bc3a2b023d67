"""What the search wins beyond the master, measured with less luck than a count of wins has.

One player's lead over another is the sum, over its own games, of what each of its moves gains if
the other plays on from there. Only the moves on which the two differ need to be played out.
"""

import time
from collections.abc import Sequence
from functools import partial
from random import Random
from statistics import fmean
from typing import NamedTuple

from whot import house
from whot.game import Game
from whot.house import master
from whot.house.arena import play_round, share_of_win
from whot.moves import Move
from whot.rules import Rules
from whot.tools import search
from whot.tools.playouts import play_out, sample_round
from whot.tools.review_accuracy import mean_and_error
from whot.view import SeatView

# For each move that differs. They are new deals, because the search's own would flatter it.
DEALS = 60


class Measured(NamedTuple):
    """One round of the search's."""

    share: float
    gains: list[float]
    """The share of the win gained by each move that was not the master's."""
    moves: int
    seconds: float


def measure(rules: Rules, players: int, others: str, secret: str) -> Measured:
    rng = Random(secret)
    gains: list[float] = []
    seconds: list[float] = []

    def searcher(view: SeatView) -> Move:
        began = time.process_time()
        move = search.best_move(view, others)
        seconds.append(time.process_time() - began)
        if move != master.best_move(view):
            gains.append(gain(view, move, others, f"{secret}/{len(seconds)}"))
        return move

    rest = [partial(house.choose, level=others, rng=rng)] * (players - 1)
    # Playouts have no calls, so this round has none either.
    game = Game.deal(rules.but(last_card="off"), players, secret=secret)
    result = play_round(game, [searcher, *rest]).round.result
    share = share_of_win(result.winners if result else (), 0)
    return Measured(share, gains, len(seconds), sum(seconds))


def gain(view: SeatView, move: Move, others: str, seed: str) -> float:
    """This move's share of the win, less that of the master's move."""
    moves, found = (move, master.best_move(view)), []
    for deal in range(DEALS):
        round = sample_round(view, Random(f"{seed}/{deal}"))
        ours, masters = (
            play_out(round, one, Random(f"{seed}/{deal}/on"), own="master", others=others)
            for one in moves
        )
        found.append(ours - masters)
    return fmean(found)


def summary(rounds: Sequence[Measured]) -> str:
    wins, wins_error = mean_and_error([100 * one.share for one in rounds])
    lead, lead_error = mean_and_error([100 * sum(one.gains) for one in rounds])
    moves = sum(one.moves for one in rounds)
    return (
        f"The search wins {wins:.1f}% ± {wins_error:.1f}, "
        f"and gains {lead:.1f} ± {lead_error:.1f} points on the master.\n"
        f"It differs on {sum(len(one.gains) for one in rounds)} of {moves} moves, "
        f"and takes {sum(one.seconds for one in rounds) / (moves or 1):.2f} s a move."
    )
