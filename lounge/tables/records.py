"""Finished games, played again from their logs."""

from __future__ import annotations

from collections.abc import Iterator

from lounge.tables.games import log
from lounge.tables.games.state import HAPPENINGS, Entry, GameState
from lounge.tables.models import Game
from whot import Record


def history(game: Game) -> Iterator[tuple[Entry | None, GameState]]:
    """The deal, then each entry of the log with the state that it made."""
    if game.ended_at is None:
        raise ValueError("A game in progress has no replay and no record")
    state = GameState.dealt(game, [player.is_person for player in game.players.all()])
    yield None, state
    for entry in log.read(game.pk):
        state = state.after(entry)
        yield entry, state


def moments(game: Game) -> list[GameState]:
    """The table after each deal and each move, and as it ended."""
    shown: list[GameState] = []
    for entry, state in history(game):
        if entry is None or state.game is not shown[-1].game or state.ending:
            shown.append(state)
    return shown


def record_of(game: Game) -> Record:
    entries, states = zip(*history(game), strict=True)
    return Record.of(
        states[-1].game,
        players=[player.name for player in game.players.select_related("user", "house")],
        secret=game.secret,
        cuts=game.cuts,
        moves=[
            (entry.seat, entry.move) for entry in entries if entry and entry.move not in HAPPENINGS
        ],
        stopped="closed" if game.ending == Game.Ending.CLOSED else "abandoned",
    )
