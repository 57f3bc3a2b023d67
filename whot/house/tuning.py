"""Making the master's weights, by natural policy gradient.

The learner picks moves at random, favouring those that score well. After a batch of rounds the
weights move towards the choices that did better than expected.
"""

from __future__ import annotations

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

# The tables at which each style practises, in turn: (preset, players, the others' level).
PRACTICE = {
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

# Plain advice to start from. Every other feature starts at nothing.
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

# How far one batch may move the learner's choices, at first and after SLOWING batches.
FIRST_STRIDE, LAST_STRIDE, SLOWING = 0.6, 0.2, 40
DAMPING = 0.0005
CURVATURE_SAMPLE = 4000
# How much of a choice's credit comes from how the round ended, not from how it looked next turn.
HINDSIGHT = 0.8


class Choice(NamedTuple):
    situation: tuple[int, ...]
    """Rough enough to recur, so that what usually comes of it can be averaged."""
    lean: dict[str, float]
    """How the move chosen differed from the learner's average move."""


class Lesson(NamedTuple):
    choices: list[Choice]
    reward: float


def tune(style: str, batches: int, rounds: int, seed: str) -> Iterator[tuple[Weights, float]]:
    """After each batch, the new weights and the batch's mean reward."""
    weights: Weights = FIRST_WEIGHTS
    for batch in range(batches):
        secrets = (f"tune/{seed}/{style}/{batch}/{number}" for number in range(rounds))
        lessons = [_practise(style, weights, *turn) for turn in enumerate(secrets)]
        stride = FIRST_STRIDE + (LAST_STRIDE - FIRST_STRIDE) * min(batch, SLOWING) / SLOWING
        weights = improved(weights, lessons, stride)
        yield weights, fmean(lesson.reward for lesson in lessons)


def settled(history: Sequence[Weights]) -> Weights:
    """The mean of the later half of the batches, in which their luck largely cancels out."""
    later = history[len(history) // 2 :]
    return {name: round(fmean(weights[name] for weights in later), 2) for name in later[0]}


def _practise(style: str, weights: Weights, number: int, secret: str) -> Lesson:
    table = number % len(PRACTICE[style])
    preset, players, level = PRACTICE[style][table]
    rng = Random(secret)
    choices: list[Choice] = []

    def explore(view: SeatView) -> Move:
        found = options(view, weights)
        if len(found) == 1:
            return next(iter(found))
        top = max(score for score, _ in found.values())
        odds = [exp(score - top) for score, _ in found.values()]
        (move,) = rng.choices(list(found), odds)
        lean, total = dict(found[move][1]), sum(odds)
        for chance, (_, features) in zip(odds, found.values(), strict=True):
            for name, value in features.items():
                lean[name] -= value * chance / total
        fewest = min(view.counts[seat] for seat in view.others)
        sizes = min(len(view.hand), 8), min(fewest, 6), min(view.pick, 1)
        choices.append(Choice((players, level == "easy", WHOT in view.hand, *sizes), lean))
        return move

    def learner(view: SeatView) -> Move | None:
        # A call has no bearing on the choice, so making it early saves choosing twice.
        calls = [move for move in view.legal_moves if not move.takes_turn]
        return calls[0] if calls else with_calls(view, explore)

    others: list[Player] = [partial(house.choose, level=level, rng=rng)] * (players - 1)
    game = play_round(Game.deal(PRESETS[preset], players, secret=secret), [learner, *others])
    if not (result := game.round.result):
        return Lesson(choices, 0)
    if game.rules.match == "knockout":
        return Lesson(choices, (fmean(result.scores[1:]) - result.scores[0]) / 50)
    return Lesson(choices, share_of_win(result.winners, 0))


def improved(weights: Weights, lessons: Sequence[Lesson], stride: float) -> Weights:
    leans, credits = zip(*_credited(lessons), strict=True)
    names = list(leans[0])
    columns = [[lean[name] for lean in leans] for name in names]
    gradient = [_dot(column, credits) / len(leans) for column in columns]
    sample = [column[:: 1 + len(leans) // CURVATURE_SAMPLE] for column in columns]
    curvature = [[_dot(one, other) / len(one) for other in sample] for one in sample]
    for place, row in enumerate(curvature):
        row[place] += DAMPING
    direction = _solve(curvature, gradient)
    scale = stride / (sqrt(_dot(direction, gradient)) or 1)
    steps = zip(names, direction, strict=True)
    return {name: round(weights.get(name, 0) + scale * step, 3) for name, step in steps}


def _credited(lessons: Sequence[Lesson]) -> Iterator[tuple[dict[str, float], float]]:
    """Each choice's lean, with how much better than usual things went after it."""
    rewards = defaultdict(list)
    for lesson in lessons:
        for choice in lesson.choices:
            rewards[choice.situation].append(lesson.reward)
    # A rare situation is pulled towards the overall mean, or it would explain its own result.
    mean = fmean(lesson.reward for lesson in lessons)
    usual = {key: (sum(seen) + 3 * mean) / (len(seen) + 3) for key, seen in rewards.items()}
    for lesson in lessons:
        outlook = lesson.reward
        for choice in reversed(lesson.choices):
            expected = usual[choice.situation]
            yield choice.lean, outlook - expected
            outlook = HINDSIGHT * outlook + (1 - HINDSIGHT) * expected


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
