"""Games as their logs tell them, with no database. Each is dealt at time 0."""

from datetime import UTC, datetime

from lounge.tables.games import clock
from lounge.tables.games.state import GameState
from lounge.tables.models import Game
from lounge.tables.values.entries import Entry
from tests.support.tables import secret_where
from whot import Rules


def deal(*is_person, where=lambda game: game.turn == 0, terms=None, **changes):
    rules = Rules().but(**changes)
    secret = secret_where(where, rules, len(is_person))
    at = datetime.fromtimestamp(0, UTC)
    game = Game(settings=rules.to_dict(), secret=secret, first_step=1, dealt_at=at, **terms or {})
    return GameState.dealt(game, is_person)


def log(state, at, seat, move, by="person"):
    return state.after(Entry(state.seq + 1, at, seat, str(move), by))


def due(state, awake_since=0):
    return clock.next_due(state, awake_since)


def let_run(state, until, choose=lambda view: "market"):
    """Let the clock do whatever is due."""
    while not until(state):
        next_up = due(state)
        move = next_up.move or choose(state.game.view(next_up.seat))
        state = log(state, next_up.at, next_up.seat, move, next_up.by)
    return state
