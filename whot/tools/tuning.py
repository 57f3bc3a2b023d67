"""Trains the master's weights by natural policy gradient.

The learner picks moves at random, favouring those that score well. After a batch of rounds the
weights move towards the choices that did better than expected.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from math import exp, log, sqrt
from operator import mul
from random import Random
from statistics import fmean
from typing import NamedTuple

from whot import house
from whot.game import Game
from whot.house.arena import Player, play_round, share_of_win
from whot.house.features import Features
from whot.house.master import Weights, options, tuned_weights
from whot.moves import Move
from whot.rules import PRESETS
from whot.view import SeatView

# The tables at which each style trains, in turn: (preset, players, the others' level).
# The others are of the first edition, so that training never depends on its own result.
TRAINING_TABLES = {
    "duel": [
        *[("lagos-hotel", 2, "easy")] * 4,
        *[(preset, 2, "normal") for preset in ("naija-classic", "street", "relaxed")],
        ("naija-classic", 2, "master"),
    ],
    "table": [
        *[("lagos-hotel", 4, "easy")] * 4,
        ("naija-classic", 4, "normal"),
        ("street", 4, "normal"),
        ("relaxed", 3, "normal"),
        ("naija-classic", 5, "normal"),
        ("naija-classic", 6, "normal"),
        ("naija-classic", 3, "master"),
    ],
    "duel-tender": [("tender", 2, level) for level in ("easy", "normal", "normal", "master")],
    "table-tender": [
        ("tender", 3, "normal"),
        ("tender", 4, "easy"),
        ("tender", 4, "normal"),
        ("tender", 4, "master"),
        ("tender", 5, "normal"),
    ],
    "duel-knockout": [("knockout", 2, "normal"), ("original-1935", 2, "normal")],
    "table-knockout": [("knockout", 4, "normal"), ("original-1935", 4, "normal")],
}
BATCHES, ROUNDS = 24, 4000

# Training starts from the first edition's weights, scaled down so that the learner tries more.
FIRST_SCALE = 0.3
# The step size falls from the first value to the last as the batches go by.
FIRST_STEP, LAST_STEP = 0.5, 0.1
DAMPING = 0.0005
# About this many of a batch's choices are used to fit the baseline and the curvature.
SAMPLE = 8000
# The lambda of generalised advantage estimation.
LAMBDA = 0.7


class Decision(NamedTuple):
    situation: list[float]
    """Numbers that describe the position. The baseline is the reward fitted to them."""
    delta: Features
    """The chosen move's features, less their mean over the learner's possible moves."""


class Episode(NamedTuple):
    choices: list[Decision]
    reward: float


def tune(style: str, batches: int, rounds: int, seed: str) -> Iterator[tuple[Weights, float]]:
    """After each batch, the new weights and the batch's mean reward."""
    first = tuned_weights(1)[style.removesuffix("-tender")]
    weights: Weights = {name: weight * FIRST_SCALE for name, weight in first.items()}
    for batch in range(batches):
        secrets = (f"tune/{seed}/{style}/{batch}/{number}" for number in range(rounds))
        episodes = [_play_episode(style, weights, *turn) for turn in enumerate(secrets)]
        step_size = FIRST_STEP + (LAST_STEP - FIRST_STEP) * batch / batches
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

    def learner(view: SeatView) -> Move:
        found = options(view, weights)
        if len(found) == 1:
            return next(iter(found))
        top = max(score for score, _ in found.values())
        odds = [exp(score - top) for score, _ in found.values()]
        (move,) = rng.choices(list(found), odds)
        chances = [one / sum(odds) for one in odds]
        columns = zip(*(features.values() for _, features in found.values()), strict=True)
        means = [_dot(column, chances) for column in columns]
        chosen = zip(found[move][1].items(), means, strict=True)
        delta = {name: value - mean for (name, value), mean in chosen}
        choices.append(Decision([*means, *_opposition(view, level)], delta))
        return move

    # The calls have no bearing on the choice of a card, and rounds are quicker without them.
    rules = PRESETS[preset].but(last_card="off")
    others: list[Player] = [partial(house.choose, level=level, rng=rng, edition=1)] * (players - 1)
    game = play_round(Game.deal(rules, players, secret=secret), [learner, *others])
    if not (result := game.round.result):
        return Episode(choices, 0)
    if rules.match == "knockout":
        return Episode(choices, (fmean(result.scores[1:]) - result.scores[0]) / 50)
    return Episode(choices, share_of_win(result.winners, 0))


def _opposition(view: SeatView, level: str) -> list[float]:
    """What bears on the result but is the same for every move, and so is in no feature."""
    counts = [view.counts[seat] for seat in view.others]
    nearness = [1 / count for count in counts]
    table = [1, level == "easy", level == "normal", 1 / len(view.playing)]
    return [*table, max(nearness), sum(nearness), fmean(map(log, counts))]


def improved(weights: Weights, episodes: Sequence[Episode], step_size: float) -> Weights:
    made = [(choice, episode.reward) for episode in episodes for choice in episode.choices]
    sample = made[:: 1 + len(made) // SAMPLE]
    situations = _columns([choice.situation for choice, _ in sample])
    rewards = [reward for _, reward in sample]
    fits = [_dot(column, rewards) / len(sample) for column in situations]
    baseline = _solve(_moments(situations), fits)

    deltas, advantages = zip(*_advantages(episodes, baseline), strict=True)
    columns = _columns([list(delta.values()) for delta in deltas])
    gradient = [_dot(column, advantages) / len(made) for column in columns]
    curvature = _moments(_columns([list(choice.delta.values()) for choice, _ in sample]))
    direction = _solve(curvature, gradient)
    scale = step_size / (sqrt(_dot(direction, gradient)) or 1)
    steps = zip(deltas[0], direction, strict=True)
    return {name: round(weights.get(name, 0) + scale * step, 3) for name, step in steps}


def _advantages(
    episodes: Sequence[Episode], baseline: Sequence[float]
) -> Iterator[tuple[Features, float]]:
    """Each choice's delta, with its advantage over the baseline."""
    for episode in episodes:
        estimate = episode.reward
        for choice in reversed(episode.choices):
            expected = _dot(baseline, choice.situation)
            yield choice.delta, estimate - expected
            estimate = LAMBDA * estimate + (1 - LAMBDA) * expected


def _columns(rows: Sequence[Sequence[float]]) -> list[Sequence[float]]:
    return list(zip(*rows, strict=True))


def _moments(columns: Sequence[Sequence[float]]) -> list[list[float]]:
    """The mean product of each pair of columns, damped so that the matrix can be solved."""
    matrix = [[_dot(one, other) / len(one) for other in columns] for one in columns]
    for place, row in enumerate(matrix):
        row[place] += DAMPING
    return matrix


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
