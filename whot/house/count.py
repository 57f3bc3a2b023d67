"""How near the count is, and who would win it: what decides a round that nobody checks up."""

from __future__ import annotations

from whot.house.odds import Odds, mean_points
from whot.house.turn_plans import Plan
from whot.view import SeatView

# Sets how quickly a lead in points becomes a sure win, for each card that the seat cannot see.
DOUBT = 40


def count_is_near(view: SeatView) -> bool:
    """Whether the market is down to three cards a player, and will not be refilled."""
    return view.rules.empty_market == "tender" and view.market_size <= 3 * len(view.playing)


def cards_left(view: SeatView, plan: Plan, taken: int) -> int:
    """How many more cards must be drawn to end the round, after the plan has had some taken."""
    left = view.market_size - taken
    if view.rules.empty_market == "reshuffle":
        left += len(view.pile) + len(view.hand) - len(plan.kept)
    return max(left, 0)


class Count:
    """One seat's estimate of the other hands' points."""

    def __init__(self, view: SeatView, odds: Odds) -> None:
        self.view = view
        self.per_card = mean_points(odds.unseen)
        self.theirs = {seat: odds.points(seat) for seat in view.others}

    def chance(self, size: int, points: int, drawn: int, given: dict[int, float]) -> float:
        """Roughly, the chance that our hand is the best once each other seat has been `given` more.

        Of its `size` cards, those that are still to be `drawn` are not in its `points`.
        """
        chance = 1.0
        for seat, more in given.items():
            cards = self.view.counts[seat] + more
            if self.view.rules.ranking == "points":
                lead = self.theirs[seat] + (more - drawn) * self.per_card - points
            else:
                lead = (cards - size) * self.per_card
            chance *= 0.5 + 0.5 * lead / (lead * lead + DOUBT * (cards + drawn)) ** 0.5
        return chance
