"""A day's lineup, which anyone can work out, and its secret, which nobody can."""

from datetime import date
from random import Random
from secrets import token_hex

from lounge.solo.lineups import HOUSE, Lineup
from whot import Game, Move, SeatView, house
from whot.house import arena
from whot.house.last_card_habits import with_calls
from whot.shuffle import SeededRandom

# Rules, level and number of opponents, from Monday. Each is one round, so it is soon over.
# Never `easy`: its choices in a trial would not be those that it makes at a table.
WEEK = (
    ("naija-classic", "normal", 2),
    ("lagos-hotel", "normal", 3),
    ("relaxed", "master", 2),
    ("tender", "normal", 3),
    ("double-decking", "normal", 2),
    ("naija-classic", "master", 3),
    ("naija-classic", "normal", 3),
)
# A deal is kept if it was won within this many turn moves, counting everyone's.
SHORT_GAME = 60


def lineup_for(day: date) -> Lineup:
    preset, level, opponents = WEEK[day.weekday()]
    house_players = SeededRandom(day.isoformat(), "opponents").shuffled(HOUSE)
    return Lineup(preset, level, tuple(house_players[:opponents]))


def new_secret(lineup: Lineup) -> str:
    """A random secret whose deal the first seat can win."""
    while True:
        secret = token_hex(32)
        if winning_moves(lineup, secret):
            return secret


def winning_moves(lineup: Lineup, secret: str) -> list[Move]:
    """The first seat's moves in one trial of the deal, if they won it.

    It plays any card that fits, so the win may be hard to find, and hints need not lead to it.
    """
    chance = Random(secret)

    def any_card(view: SeatView) -> Move:
        moves = [move for move in view.legal_moves if move.takes_turn]
        return chance.choice([move for move in moves if move.card] or moves)

    def player(view: SeatView) -> Move | None:
        if view.seat:
            return house.choose(view, lineup.level)
        return with_calls(view, any_card)

    game, made = Game.deal(lineup.rules, lineup.seats, secret=secret), []
    while not game.over and game.turn_moves < SHORT_GAME:
        seat, move = arena.next_move(game, [player] * lineup.seats)
        game = game.play(seat, move)
        made += [] if seat else [move]
    return made if game.winners == (0,) else []
