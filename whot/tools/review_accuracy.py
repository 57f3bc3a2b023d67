"""Checks the review's costs against playouts, and its scores against the house levels."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import inf, nan, sqrt
from random import Random
from statistics import fmean, stdev

from whot import house
from whot.game import Game
from whot.house.arena import Player, next_move
from whot.moves import MARKET, Move
from whot.review.judging import FLAGGED_FROM, Choice
from whot.review.options import Options
from whot.review.report import ChoiceFinder, Outcome, Review, Step, review_steps
from whot.rules import Rules
from whot.tools.playouts import losses
from whot.view import SeatView

Table = tuple[Rules, int]

# Each band of estimated cost begins where the one before it ends.
BANDS = {"near-tie": 2.0, "small": FLAGGED_FROM, "flagged": 10.0, "flagged, large": inf}
GROUPS = (*BANDS, "missed check-up", "missed call")
# How often the careless player goes to market with a card to play, which no house level does.
CARELESS = 0.05
# The rules can make a group rare or impossible, so the search for positions is bounded.
MOST_ROUNDS_PER_POSITION = 12


def positions(tables: Sequence[Table], each: int, seed: str) -> dict[str, list[Choice]]:
    """Moves that were not the master's, by group, with at most one of a group from any round."""
    found: dict[str, list[Choice]] = {group: [] for group in GROUPS}
    for number in range(each * MOST_ROUNDS_PER_POSITION):
        secret = f"playouts/{seed}/{number}"
        rng = Random(secret)
        player = _player(rng.choice(["careless", "easy", "normal"]), rng)
        steps = _play(tables[number % len(tables)], player, secret, rounds=1)
        choices = [moment.choice for moment in ChoiceFinder(0).moments(steps)]
        rng.shuffle(choices)
        for group, choice in {_group(one): one for one in choices if one.cost}.items():
            found[group] += [choice][: each - len(found[group])]
        if all(len(found[band]) == each for band in BANDS):
            break
    return found


def measure(group: str, choices: Sequence[Choice], deals: int, seed: str) -> list[float]:
    """For each position, the mean loss over its deals."""
    rng = Random(f"playouts/{seed}/{group}")
    return [fmean(losses(choice, deals, rng)) for choice in choices]


def reviews(level: str, tables: Sequence[Table], games: int, seed: str) -> Iterator[Review]:
    """Reviews of this level's games against `normal`. Every level is given the same deals."""
    for number in range(games):
        secret = f"scores/{seed}/{number}"
        steps = _play(tables[number % len(tables)], _player(level, Random(secret)), secret)
        winners = steps[-1].game.winners
        outcome: Outcome = "won" if 0 in winners else "lost" if winners else "unfinished"
        yield review_steps(steps, 0, outcome)


def mean_and_error(values: Sequence[float]) -> tuple[float, float]:
    """The mean and its standard error, each nan where there are too few values to say."""
    mean = fmean(values) if values else nan
    return mean, stdev(values) / sqrt(len(values)) if len(values) > 1 else nan


def _group(choice: Choice) -> str:
    if not choice.best.takes_turn:
        return "missed call"
    if not Options(choice.view).by_move[choice.best].plan.kept:
        return "missed check-up"
    return next(band for band, end in BANDS.items() if choice.cost < end)


def _player(level: str, rng: Random) -> Player:
    if level == "careless":
        return partial(_careless, rng=rng)
    return partial(house.choose, level=level, rng=rng)


def _careless(view: SeatView, rng: Random) -> Move | None:
    if MARKET in view.legal_moves and rng.random() < CARELESS:
        return MARKET
    return house.choose(view, "easy", rng)


def _play(table: Table, player: Player, secret: str, rounds: float = inf) -> list[Step]:
    """`player` has seat 0, and `normal` the rest."""
    rules, players = table
    seated = [player, *[_player("normal", Random(secret))] * (players - 1)]
    steps = [Step(game := Game.deal(rules, players, secret=secret))]
    while not (game.over or (game.round.result and game.round_number >= rounds)):
        game = game.next_round() if game.round.result else game.play(*next_move(game, seated))
        steps.append(Step(game))
    return steps
