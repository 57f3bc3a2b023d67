"""Arranging people, tables and games straight in the database, by the real code paths."""

import time
from itertools import count

from accounts.models import User
from lounge.tables import seating
from lounge.tables.games import loading, log, outcomes
from lounge.tables.kinds import OneGame
from lounge.tables.models import RulePreset, Table
from lounge.tables.models.tables import new_secret
from lounge.tables.seating import dealing
from lounge.tables.values.entries import Entry, TableEvent
from whot import Game, house

_numbers = count(1)


class PlainGame(OneGame):
    """A table for one game that belongs to no app."""

    key, label = "plain-game", "A plain game"


def make_user(name=None, **fields):
    return User.objects.create_user(name or f"Player {next(_numbers)}", **fields)


def waiting_table(*people, rules="naija-classic", seats=None, **fields):
    """The first person hosts. `fields` are the table's, such as `house_rules` or `public`."""
    preset = RulePreset.objects.get(slug=rules)
    table = seating.open_table(people[0], preset, seats or max(2, len(people)), **fields)
    for person in people[1:]:
        table = seating.sit(table, person)
    return table


def dealt_table(*people, secret=None, **options):
    table = waiting_table(*people, **options, **({"next_secret": secret} if secret else {}))
    return dealing.start(table, people[0])


def secret_where(wanted, rules="naija-classic", players=2):
    """A secret whose deal is what a test needs: `secret_where(lambda game: game.turn == 0)`."""
    secrets = (new_secret() for _ in range(100_000))
    return next(one for one in secrets if wanted(Game.deal(rules, players, secret=one)))


def state_of(table):
    return loading.catch_up(table.code, None, None)[1]


def append(table, *moves):
    """Put `(seat, move)` or `(seat, move, by)` in the log, as another process would."""
    return _append_after(state_of(table), table, moves)


def _append_after(state, table, moves):
    game_id, rows = Table.objects.values_list("game", flat=True).get(pk=table.pk), []
    for seat, move, *by in moves:
        entry = Entry(state.seq + 1, time.time(), seat, str(move), by[0] if by else "person")
        state = state.after(entry)
        rows.append(log.Row(game_id, entry))
    last = rows.pop() if state.ending else None
    for start in range(0, len(rows), 100):
        log.insert(rows[start : start + 100])
    if last:
        assert log.insert_last(last, state)
        outcomes.announce(game_id)
    return state


def play_out(table, until=lambda game: game.over, choose=house.choose):
    """Play on as the house would, with each person making their own moves. Gives the Game row."""
    state, moves = state_of(table), []
    game = state.game
    while not (until(game) or game.over):
        if game.round.result:
            moves.append((None, TableEvent.DEAL, "table"))
            game = game.next_round()
        else:
            move = choose(game.view(game.turn))
            moves.append((game.turn, move, "house" if state.house_plays(game.turn) else "person"))
            game = game.play(game.turn, move)
    _append_after(state, table, moves)
    table.refresh_from_db()
    return table.game


def careless(view):
    """Plays like the house, but never calls Last card."""
    moves = tuple(move for move in view.legal_moves if move.takes_turn)
    return house.choose(view._replace(legal_moves=moves))


def exposed_table(*people, **options):
    """A game in which the first person has just gone down to one card without calling."""

    def caught_out(game):
        return game.round.exposed == 0 and game.turn == 1

    def gets_there(game):
        while not (caught_out(game) or game.round.result):
            game = game.play(game.turn, careless(game.view(game.turn)))
        return caught_out(game)

    secret = secret_where(gets_there, players=options.get("seats") or max(2, len(people)))
    table = dealt_table(*people, secret=secret, **options)
    play_out(table, until=caught_out, choose=careless)
    return table
