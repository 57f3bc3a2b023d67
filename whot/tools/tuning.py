"""Trains the master's weights by natural policy gradient.

The learner picks moves at random, favouring those that score well. After a batch of rounds the
weights move towards the choices that did better than expected.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from math import exp, sqrt
from operator import mul
from random import Random
from statistics import fmean
from typing import NamedTuple

from whot import house
from whot.cards import WHOT
from whot.game import Game
from whot.house.arena import Player, play_round, share_of_win
from whot.house.last_card_habits import with_calls
from whot.house.master import Weights, options
from whot.moves import Move
from whot.rules import PRESETS
from whot.view import SeatView

# The tables at which each style trains, in turn: (preset, players, the others' level).
TRAINING_TABLES = {
    "duel": [
        *[("lagos-hotel", 2, "easy")] * 6,
        *[(preset, 2, "normal") for preset in ("naija-classic", "street", "relaxed")],
    ],
    "table": [
        *[("lagos-hotel", 4, "easy")] * 6,
        ("naija-classic", 4, "normal"),
        ("street", 4, "normal"),
        ("relaxed", 3, "normal"),
        ("naija-classic", 6, "normal"),
    ],
    "duel-knockout": [("knockout", 2, "normal"), ("original-1935", 2, "normal")],
    "table-knockout": [("knockout", 4, "normal"), ("original-1935", 4, "normal")],
}
BATCHES = {"duel": 16, "table": 32, "duel-knockout": 12, "table-knockout": 12}

# The starting weights. Every other feature starts at 0.
FIRST_WEIGHTS = {
    "cards": -2.5,
    "whots": 3.0,
    "pick twos": 0.5,
    "pick threes": 0.5,
    "go-agains with a follow-up": 1.0,
    "follow-ups": 0.5,
    "reach": 2.0,
    "next can play": -4.0,
    "next can check up": -6.0,
    "we can check up next turn": 3.0,
}

# The step size falls from the first value to the last over DECAY_BATCHES batches.
FIRST_STEP, LAST_STEP, DECAY_BATCHES = 0.6, 0.2, 40
DAMPING = 0.0005
CURVATURE_SAMPLE = 4000
# The lambda of generalised advantage estimation.
LAMBDA = 0.8


class Decision(NamedTuple):
    situation: tuple[int, ...]
    """A coarse summary of the position. Its mean reward is the baseline."""
    delta: dict[str, float]
    """The chosen move's features, less their mean over the learner's possible moves."""


class Episode(NamedTuple):
    choices: list[Decision]
    reward: float


def tune(style: str, batches: int, rounds: int, seed: str) -> Iterator[tuple[Weights, float]]:
    """After each batch, the new weights and the batch's mean reward."""
    weights: Weights = FIRST_WEIGHTS
    for batch in range(batches):
        secrets = (f"tune/{seed}/{style}/{batch}/{number}" for number in range(rounds))
        episodes = [_play_episode(style, weights, *turn) for turn in enumerate(secrets)]
        decayed = min(batch, DECAY_BATCHES)
        step_size = FIRST_STEP + (LAST_STEP - FIRST_STEP) * decayed / DECAY_BATCHES
        weights = improved(weights, episodes, step_size)
        yield weights, fmean(episode.reward for episode in episodes)


def averaged(history: Sequence[Weights]) -> Weights:
    """The mean of the later half of the batches, which has less noise than the last."""
    later = history[len(history) // 2 :]
    return {name: round(fmean(weights[name] for weights in later), 2) for name in later[0]}


def _play_episode(style: str, weights: Weights, number: int, secret: str) -> Episode:
    table = number % len(TRAINING_TABLES[style])
    preset, players, level = TRAINING_TABLES[style][table]
    rng = Random(secret)
    choices: list[Decision] = []

    def explore(view: SeatView) -> Move:
        found = options(view, weights)
        if len(found) == 1:
            return next(iter(found))
        top = max(score for score, _ in found.values())
        odds = [exp(score - top) for score, _ in found.values()]
        (move,) = rng.choices(list(found), odds)
        delta, total = dict(found[move][1]), sum(odds)
        for chance, (_, features) in zip(odds, found.values(), strict=True):
            for name, value in features.items():
                delta[name] -= value * chance / total
        fewest = min(view.counts[seat] for seat in view.others)
        sizes = min(len(view.hand), 8), min(fewest, 6), min(view.pick, 1)
        choices.append(Decision((players, level == "easy", WHOT in view.hand, *sizes), delta))
        return move

    def learner(view: SeatView) -> Move | None:
        # A call has no bearing on the choice, so making it early saves choosing twice.
        calls = [move for move in view.legal_moves if not move.takes_turn]
        return calls[0] if calls else with_calls(view, explore)

    others: list[Player] = [partial(house.choose, level=level, rng=rng)] * (players - 1)
    game = play_round(Game.deal(PRESETS[preset], players, secret=secret), [learner, *others])
    if not (result := game.round.result):
        return Episode(choices, 0)
    if game.rules.match == "knockout":
        return Episode(choices, (fmean(result.scores[1:]) - result.scores[0]) / 50)
    return Episode(choices, share_of_win(result.winners, 0))


def improved(weights: Weights, episodes: Sequence[Episode], step_size: float) -> Weights:
    deltas, advantages = zip(*_advantages(episodes), strict=True)
    names = list(deltas[0])
    columns = [[delta[name] for delta in deltas] for name in names]
    gradient = [_dot(column, advantages) / len(deltas) for column in columns]
    sample = [column[:: 1 + len(deltas) // CURVATURE_SAMPLE] for column in columns]
    curvature = [[_dot(one, other) / len(one) for other in sample] for one in sample]
    for place, row in enumerate(curvature):
        row[place] += DAMPING
    direction = _solve(curvature, gradient)
    scale = step_size / (sqrt(_dot(direction, gradient)) or 1)
    steps = zip(names, direction, strict=True)
    return {name: round(weights.get(name, 0) + scale * step, 3) for name, step in steps}


def _advantages(episodes: Sequence[Episode]) -> Iterator[tuple[dict[str, float], float]]:
    """Each choice's delta, with its advantage over the baseline."""
    rewards = defaultdict(list)
    for episode in episodes:
        for choice in episode.choices:
            rewards[choice.situation].append(episode.reward)
    # A rare situation is pulled towards the overall mean, or its baseline would be its own reward.
    mean = fmean(episode.reward for episode in episodes)
    baseline = {key: (sum(seen) + 3 * mean) / (len(seen) + 3) for key, seen in rewards.items()}
    for episode in episodes:
        estimate = episode.reward
        for choice in reversed(episode.choices):
            expected = baseline[choice.situation]
            yield choice.delta, estimate - expected
            estimate = LAMBDA * estimate + (1 - LAMBDA) * expected


def _dot(one: Sequence[float], other: Sequence[float]) -> float:
    total: float = sum(map(mul, one, other))
    return total


def _solve(matrix: list[list[float]], target: list[float]) -> list[float]:
    """Gauss-Jordan elimination. The matrix is positive definite, so no pivot is zero."""
    rows = [[*row, value] for row, value in zip(matrix, target, strict=True)]
    for place in range(len(rows)):
        pivot = [value / rows[place][place] for value in rows[place]]
        rows = [[a - row[place] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[place] = pivot
    return [row[-1] for row in rows]
