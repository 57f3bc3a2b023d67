"""The strongest house player: it scores every way its turn can go, and takes the best."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from itertools import repeat
from operator import mul

from whot.house.count import count_is_near
from whot.house.editions import EDITION
from whot.house.features import Analysis, Features
from whot.house.last_card_habits import with_calls
from whot.house.turn_plans import plans
from whot.moves import Move
from whot.rules import Rules
from whot.view import SeatView

Weights = Mapping[str, float]


def choose(view: SeatView, edition: int = EDITION) -> Move | None:
    return with_calls(view, lambda view: best_move(view, edition))


def best_move(view: SeatView, edition: int = EDITION) -> Move:
    weights = tuned_weights(edition)[style(view.rules, len(view.playing), edition)]
    found = options(view, weights, edition)
    return max(found, key=lambda move: found[move][0])


def options(
    view: SeatView, weights: Weights, edition: int = EDITION
) -> dict[Move, tuple[float, Features]]:
    """Each candidate move, with the score and features of the best plan that it starts."""
    ways = list(plans(view, stalling=stalls(view, edition)))
    for plan in ways:
        if not plan.kept or len(ways) == 1:
            return {plan.moves[0]: (0, {})}
    analysis = Analysis(view)
    best: dict[Move, tuple[float, Features]] = {}
    for plan in ways:
        features = analysis.features(plan)
        worth = score(features, weights)
        if plan.moves[0] not in best or worth > best[plan.moves[0]][0]:
            best[plan.moves[0]] = worth, features
    return best


def stalls(view: SeatView, edition: int = EDITION) -> bool:
    """Whether going to market is a candidate even with a card to play."""
    fewest = min(view.counts[seat] for seat in view.others)
    if edition == 1:
        return fewest == 1
    # Free to go at any time, two masters would hoard cards for a thousand moves.
    return fewest <= 2 or count_is_near(view)


def score(features: Features, weights: Weights) -> float:
    total: float = sum(map(mul, map(weights.get, features, repeat(0)), features.values()))
    return total


def style(rules: Rules, players: int, edition: int = EDITION) -> str:
    """Which weights to play by: the game changes with two players, and with what points decide."""
    size = "duel" if players == 2 else "table"
    if rules.match == "knockout":
        return f"{size}-knockout"
    return f"{size}-tender" if rules.empty_market == "tender" and edition > 1 else size


@cache
def tuned_weights(edition: int = EDITION) -> Mapping[str, Weights]:
    """By style. A feature that came after an edition has no weight in it, and so counts as 0."""
    name = "weights.json" if edition == EDITION else f"weights-{edition}.json"
    weights: dict[str, Weights] = json.loads((files(__package__) / name).read_bytes())
    return weights
