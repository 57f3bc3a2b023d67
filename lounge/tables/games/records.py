"""Finished games, played again from their logs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from django.db.models import prefetch_related_objects

import whot
from lounge.lib.queues import yielding_gil
from lounge.tables.games import loading, log
from lounge.tables.games.state import GameState
from lounge.tables.models import Game
from lounge.tables.models.games import prefetch_players
from lounge.tables.values.entries import TABLE_EVENTS, Entry, TableEvent

KEPT_EVERY = 32


class ReplayStates:
    """A finished game's state after each deal and each move, as a sequence.

    Only one state in KEPT_EVERY is stored, and the rest are replayed from it on demand. Storing a
    long match's thousands would lengthen garbage collections, which pause every table.
    """

    def __init__(self, game: Game) -> None:
        _check_finished(game)
        state = GameState.dealt(game, [player.is_person for player in game.players.all()])
        self._entries = log.read(game)
        self._kept, self._entries_before = [state], [0]
        for count, entry in enumerate(yielding_gil(self._entries), 1):
            before, state = state, state.after(entry)
            if state.game is not before.game or state.ending:
                self._entries_before.append(count)
            if count % KEPT_EVERY == 0:
                self._kept.append(state)

    def __len__(self) -> int:
        return len(self._entries_before)

    def __getitem__(self, index: int) -> GameState:
        count = self._entries_before[index]
        nearest, further = divmod(count, KEPT_EVERY)
        return loading.replay(self._kept[nearest], self._entries[count - further : count])


def record_of(game: Game) -> whot.Record:
    return next(records_of([game]))


def records_of(games: Sequence[Game]) -> Iterator[whot.Record]:
    """In three queries at most, however many games there are."""
    prefetch_related_objects(games, prefetch_players())
    logs = log.read_all(games)
    for game in yielding_gil(games):
        yield _record(game, [player.name for player in game.dealt_in], logs[game.pk])


def _record(game: Game, names: Sequence[str], entries: Sequence[Entry]) -> whot.Record:
    _check_finished(game)
    played = game.deal(len(names))
    moves: list[tuple[int, whot.Move]] = []
    counts = []
    for _, _, seat, move, _ in yielding_gil(entries):
        if move == TableEvent.DEAL:
            played = played.next_round()
        elif move == TableEvent.COUNT:
            counts.append(len(moves))
            played = played.count()
        elif seat is not None and move not in TABLE_EVENTS:
            moves.append((seat, whot.Move.parse(move)))
            played = played.play(*moves[-1])
    return whot.Record.of(
        played,
        players=names,
        secret=game.secret,
        cuts=game.cuts,
        moves=moves,
        counts=counts,
        shuffle_version=game.shuffle_version,
        stopped="closed" if game.ending == Game.Ending.CLOSED else "abandoned",
    )


def _check_finished(game: Game) -> None:
    if game.ended_at is None:
        raise ValueError("A game in progress has no replay and no record")
