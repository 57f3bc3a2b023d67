"""How hard a stop is: how often the `normal` house player wins it in the climber's seat."""

from functools import partial
from random import Random
from typing import NamedTuple

from lounge.solo.ladder import feats
from lounge.solo.ladder.stops import Stop
from lounge.solo.lineups import Lineup
from whot import Game, house
from whot.house import arena

CLIMBER_LEVEL = "normal"
ROUNDS = 1000
MATCHES = 400


class Measured(NamedTuple):
    games: int
    wins: float
    """A percentage of the games, as is its standard `error`. A shared win is a win."""
    error: float
    feats: float
    """The percentage of wins that had the stop's feat, though `normal` never tries for it."""


def measure(stop: Stop, games: int | None = None) -> Measured:
    """The same stop and number of games always give the same figures."""
    games = games or (ROUNDS if stop.lineup.rules.match == "single" else MATCHES)
    played = [_play(stop.lineup, f"ladder/{number}") for number in range(games)]
    done = [stop.feat.done(own) for own in played if own is not None]
    wins, error = arena.win_rate([own is not None for own in played])
    return Measured(games, wins, error, 100 * sum(done) / max(len(done), 1))


def _play(lineup: Lineup, secret: str) -> feats.Events | None:
    """The climber's moves, if it won."""
    rng, moves = Random(secret), []
    levels = [CLIMBER_LEVEL] + [lineup.level] * len(lineup.opponents)
    players = [partial(house.choose, level=level, rng=rng) for level in levels]
    game = dealt = Game.deal(lineup.rules, lineup.seats, secret=secret)
    while not game.over:
        game = game.next_round() if game.round.result else game
        moves.append(arena.next_move(game, players))
        game = game.play(*moves[-1])
    return list(feats.events_of(dealt, moves, 0)) if 0 in game.winners else None
