"""Players against each other, to measure which is stronger."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from math import nan, sqrt
from statistics import fmean, stdev

from whot.game import Game
from whot.house import entrants
from whot.house.fouls import checked_move
from whot.moves import Move
from whot.rules import Rules
from whot.view import SeatView

Player = Callable[[SeatView], Move | None]


def next_move(game: Game, players: Sequence[Player]) -> tuple[int, Move]:
    """Who moves next, and how. While someone is exposed, the others get their chance first."""
    waiting = () if game.round.exposed is None else game.round.others(game.turn)
    for seat in (*waiting, game.turn):
        if move := players[seat](game.view(seat)):
            return seat, move
    raise ValueError(f"Seat {game.turn} has the turn and made no move")


def play_round(game: Game, players: Sequence[Player]) -> Game:
    while not (game.round.result or game.stalled):
        game = game.play(*next_move(game, players))
    return game


def play_game(game: Game, players: Sequence[Player]) -> Game:
    while not (game := play_round(game, players)).over:
        game = game.next_round()
    return game


def share_of_win(winners: Sequence[int], seat: int) -> float:
    """A win shared by two is half a win each, so that equal players score exactly their share."""
    return 1 / len(winners) if seat in winners else 0.0


def contest(
    one: str, rest: str, rules: Rules, players: int, games: int, seed: str, first_deal: int = 1
) -> Iterator[float]:
    """Game by game, the share of the win taken by one player at a table of another.

    Each is a level or `module:function`. The one plays each deal from each seat in turn, so that
    good cards help both sides alike. It seeds `random` for each game, and may raise FoulError.
    """
    for number in range(games):
        deal, seat = divmod(number, players)
        names = [one if place == seat else rest for place in range(players)]
        yield share_of_win(_winners(names, rules, secret_of(seed, first_deal + deal)), seat)


def secret_of(seed: str, deal: int) -> str:
    return f"arena/{seed}/{deal}"


def win_rate(shares: Sequence[float], games_a_deal: int = 1) -> tuple[float, float]:
    """The percentage won, and its standard error, which is NaN for a single deal.

    The games of one deal are not independent, so the error comes from each deal's mean.
    """
    starts = range(0, len(shares), games_a_deal)
    deals = [fmean(shares[start : start + games_a_deal]) for start in starts]
    return 100 * fmean(shares), 100 * stdev(deals) / sqrt(len(deals)) if deals[1:] else nan


def _winners(names: Sequence[str], rules: Rules, secret: str) -> tuple[int, ...]:
    game, rng = Game.deal(rules, len(names), secret=secret), random.Random(secret)
    table = [(name, entrants.find(name, rng)) for name in names]
    random.seed(f"{secret}/players")

    def ask(view: SeatView) -> Move | None:
        name, entrant = table[view.seat or 0]
        return checked_move(name, entrant, game, view, secret) if view.legal_moves else None

    while not game.over:
        game = game.next_round() if game.round.result else game
        game = game.play(*next_move(game, [ask] * len(names)))
    return game.winners
