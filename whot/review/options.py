"""Every turn move open to a seat, as the master weighs it."""

from __future__ import annotations

from typing import NamedTuple

from whot.house import master
from whot.house.features import Analysis
from whot.house.turn_plans import Plan, plans
from whot.moves import MARKET, Move
from whot.view import SeatView


class Option(NamedTuple):
    plan: Plan
    """The best way to finish the turn after this move."""
    score: float


class Options:
    """The master skips moves that it would never make. A person may make any, so all are here."""

    def __init__(self, view: SeatView) -> None:
        self.view = view
        self.analysis = Analysis(view)
        self.best = master.best_move(view)
        self.plans_weighed = 0
        self.by_move = {move: self._weigh(move) for move in view.legal_moves if move.takes_turn}

    def empties_market(self, move: Move) -> bool:
        """Whether this move's plan may end the round on the count."""
        view, plan = self.view, self.by_move[move].plan
        laid = [step.card for step in plan.moves if step.card]
        dealing = laid if plan.kept else laid[:-1]
        drawn = sum(card.number == view.rules.general_market for card in dealing) * len(view.others)
        if plan.moves[-1] == MARKET:
            drawn += view.pick or 1
        if view.rules.empty_market == "tender":
            return drawn > 0 and drawn >= view.market_size
        return drawn > view.market_size + len(view.pile) - 1

    def _weigh(self, move: Move) -> Option:
        view = self.view
        weights = master.tuned_weights()[master.style(view.rules, len(view.playing))]
        found = []
        for plan in plans(view._replace(legal_moves=(move,)), stalling=master.stalls(view)):
            self.plans_weighed += 1
            if not plan.kept:
                return Option(plan, float("inf"))
            found.append(Option(plan, master.score(self.analysis.features(plan), weights)))
        return max(found, key=lambda option: option.score)
