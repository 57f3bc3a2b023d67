"""Choosing the model's settings on one pool's games, and measuring them on another's."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from math import log
from statistics import correlation, fmean
from typing import NamedTuple

from lounge.ratings.strength import START, Estimate, Model
from lounge.tools import pool
from lounge.tools.pool import Played

BETAS = (100, 200, 300, 400, 450, 500, 550, 600, 800)
# The house never improves, so its games would ask for no drift at all. People do.
TAUS = (4, 8, 16)
BANDS = ((0.5, 0.55), (0.55, 0.6), (0.6, 0.65), (0.65, 0.7), (0.7, 0.8), (0.8, 1))


class Prediction(NamedTuple):
    """Of two players at a table: the favourite's chance of finishing higher, and if they did."""

    chance: float
    outcome: float


class Band(NamedTuple):
    low: float
    high: float
    pairs: int
    predicted: float
    happened: float


class Trial:
    """A model's run through some games. Each prediction is made before its game is rated."""

    def __init__(self, model: Model, games: Sequence[Played]) -> None:
        self.predictions: list[Prediction] = []
        self.histories: dict[int, list[Estimate]] = defaultdict(lambda: [START])
        for game in games:
            before = [self.histories[player][-1] for player in game.players]
            for one, other, outcome in _pairs(game):
                chance = model.chance(before[one], before[other])
                favourite = (chance, outcome) if chance >= 0.5 else (1 - chance, 1 - outcome)
                self.predictions.append(Prediction(*favourite))
            for player, after in zip(game.players, model.rate(before, game.places), strict=True):
                self.histories[player].append(after)

    @property
    def log_loss(self) -> float:
        """Lower is better. A coin scores 0.693."""
        return -fmean(won * log(p) + (1 - won) * log(1 - p) for p, won in self.predictions)

    def bands(self) -> Iterator[Band]:
        for low, high in BANDS:
            if within := [one for one in self.predictions if low <= one.chance < high]:
                chances, outcomes = zip(*within, strict=True)
                yield Band(low, high, len(within), fmean(chances), fmean(outcomes))

    def correlation_after(self, games: int, strengths: dict[int, float]) -> float:
        return correlation(
            [history[games].mu for history in self.histories.values()],
            [strengths[pool.grade_of(player)] for player in self.histories],
        )


def fit(games: Sequence[Played]) -> Model:
    models = (Model(beta, tau) for beta, tau in product(BETAS, TAUS))
    return min(models, key=lambda model: Trial(model, games).log_loss)


def true_strengths(games: Sequence[Played]) -> dict[int, float]:
    """By grade, the share of opponents that its players finished above. No rating comes into it."""
    outcomes = defaultdict(list)
    for game in games:
        for one, other, outcome in _pairs(game):
            outcomes[pool.grade_of(game.players[one])].append(outcome)
            outcomes[pool.grade_of(game.players[other])].append(1 - outcome)
    return {grade: fmean(outcomes[grade]) for grade in sorted(outcomes)}


def _pairs(game: Played) -> Iterator[tuple[int, int, float]]:
    """Each two seats, with 1 if the first finished higher, 0 if lower, and a half for a tie."""
    for one, other in combinations(range(len(game.players)), 2):
        first, second = game.places[one], game.places[other]
        yield one, other, 0.5 if first == second else float(first < second)
