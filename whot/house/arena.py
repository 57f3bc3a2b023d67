"""House players against each other, to measure which is stronger."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean, pstdev

from whot import house
from whot.game import Game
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
    one: str, rest: str, rules: Rules, players: int, games: int, seed: str
) -> Iterator[float]:
    """Game by game, the share of the win taken by one level at a table of another."""
    for number in range(games):
        secret, seat = f"arena/{seed}/{number}", number % players
        rng = Random(secret)
        levels = [one if place == seat else rest for place in range(players)]
        table = [partial(house.choose, level=level, rng=rng) for level in levels]
        yield share_of_win(play_game(Game.deal(rules, players, secret=secret), table).winners, seat)


def win_rate(shares: Sequence[float]) -> tuple[float, float]:
    """The percentage won, and its standard error."""
    return 100 * fmean(shares), 100 * pstdev(shares) / sqrt(len(shares))
