"""Estimating strength from the order in which players finish. Everything is in rating points."""

from collections.abc import Sequence
from math import exp, sqrt
from typing import NamedTuple

from openskill.models import BradleyTerryFull

PROVISIONAL_ABOVE = 170


class Estimate(NamedTuple):
    """A likely strength, and its uncertainty as a standard deviation."""

    mu: float
    sigma: float

    @property
    def points(self) -> int:
        return round(self.mu)

    @property
    def provisional(self) -> bool:
        return self.sigma > PROVISIONAL_ABOVE


START = Estimate(1500, 200)


class Model:
    """`beta` is the luck in one game, and `tau` how far a player's strength drifts in one."""

    def __init__(self, beta: float, tau: float) -> None:
        self.beta, self.tau = beta, tau
        # The library's own `gamma` barely shrinks `sigma` when `beta` is large.
        self._model = BradleyTerryFull(beta=beta, tau=tau, gamma=lambda *_: 1.0)

    def rate(self, players: Sequence[Estimate], ranks: Sequence[int]) -> list[Estimate]:
        """Everyone's estimate after a game. The lowest rank is best, and equal ranks tie."""
        teams = [[self._model.rating(*player)] for player in players]
        rated = self._model.rate(teams, ranks=list(ranks))
        return [Estimate(player.mu, player.sigma) for (player,) in rated]

    def chance(self, one: Estimate, other: Estimate) -> float:
        """That `one` finishes above `other`, on the logistic curve that `rate` learns by.

        The library's `predict_win` reads the same gap off a normal curve, which is steeper.
        """
        spread = sqrt(one.sigma**2 + other.sigma**2 + 2 * self.beta**2)
        return 1 / (1 + exp((other.mu - one.mu) / spread))


# From `manage.py fit_ratings`.
MODEL = Model(beta=500, tau=4)
