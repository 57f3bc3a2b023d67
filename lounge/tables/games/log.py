"""Reading and writing the move log."""

from __future__ import annotations

import json
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.utils import timezone

from lounge.lib.queues import yielding_gil
from lounge.tables.games import outcomes, packing
from lounge.tables.games.state import GameState
from lounge.tables.models import Game, Move, PackedLog
from lounge.tables.values.entries import By, Entry
from whot.moves import ALL_MOVES

PACKED_AFTER = timedelta(days=2)
PACKED_AT_ONCE = 20

_CARD_MOVES = {str(move) for move in ALL_MOVES if move.card}
_INSERT = f'INSERT INTO {Move._meta.db_table} (game_id, seq, "at", seat, "move", "by")'
_INSERT_LISTED = f"""
    {_INSERT}
    SELECT (e->>0)::bigint, (e->>1)::int, to_timestamp((e->>2)::float8), (e->>3)::int, e->>4, e->>5
    FROM json_array_elements(%s) AS e
    ON CONFLICT (game_id, seq) DO NOTHING RETURNING game_id
"""


class Row(NamedTuple):
    game_id: int
    entry: Entry


def read(game: Game, after: int = 0) -> list[Entry]:
    return read_all([game], after)[game.pk]


def read_all(games: Sequence[Game], after: int = 0) -> dict[int, list[Entry]]:
    """Each game's entries after a sequence number, in whichever form they are kept."""
    logs = read_rows([game.pk for game in games], after)
    # Rows are read first, so a game that is packed in between is still found.
    if missing := [game.pk for game in games if game.ended_at and not logs[game.pk]]:
        for packed in yielding_gil(PackedLog.objects.filter(game__in=missing)):
            logs[packed.game_id] = packing.unpack(packed.entries)[after:]
    return logs


def read_rows(game_ids: list[int], after: int = 0) -> dict[int, list[Entry]]:
    logs: dict[int, list[Entry]] = {game_id: [] for game_id in game_ids}
    moves = Move.objects.filter(game_id__in=game_ids, seq__gt=after).order_by("game_id", "seq")
    rows = moves.values_list("game_id", "seq", "at", "seat", "move", "by")
    for game_id, seq, at, seat, move, by in yielding_gil(rows):
        logs[game_id].append(Entry(seq, at.timestamp(), seat, move, by))
    return logs


def who_played_cards(game_ids: Sequence[int]) -> set[tuple[int, int | None]]:
    """The (game, seat) of each person who played at least one card themselves."""
    own = Move.objects.filter(game__in=game_ids, by=By.PERSON, move__in=_CARD_MOVES)
    return set(own.order_by().values_list("game_id", "seat").distinct()) | {
        (packed.game_id, entry.seat)
        for packed in yielding_gil(PackedLog.objects.filter(game__in=game_ids))
        for entry in packing.unpack(packed.entries)
        if entry.by == By.PERSON and entry.move in _CARD_MOVES
    }


def pack_some(older_than: timedelta = PACKED_AFTER) -> int:
    """Pack a few of the oldest games that still have rows, all or none, and say how many."""
    # Looking only among the oldest keeps this cheap when there is nothing left to do.
    firsts = Move.objects.filter(seq=1).order_by("game_id").values_list("game_id", flat=True)
    games = Game.objects.filter(pk__in=list(firsts[: 10 * PACKED_AT_ONCE]), announced=True)
    games = games.filter(ended_at__lt=timezone.now() - older_than).order_by("pk")
    logs = read_rows(list(games.values_list("pk", flat=True)[:PACKED_AT_ONCE]))
    # Another process may have packed some since, and then they have no rows.
    packed = [PackedLog(game_id=pk, entries=packing.pack(log)) for pk, log in logs.items() if log]
    with transaction.atomic():
        PackedLog.objects.bulk_create(packed, ignore_conflicts=True)
        Move.objects.filter(game__in=[one.game_id for one in packed]).delete()
    return len(packed)


def insert(rows: list[Row]) -> set[int]:
    """Insert at most one entry for each game, and return the ids of the games that got theirs.

    It is raw SQL because the ORM cannot say which rows of a bulk insert hit the unique key.
    """
    # In one order, so that two processes' batches cannot deadlock.
    rows = sorted(rows, key=lambda row: row.game_id)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # One JSON parameter, because quoting six parameters a row costs more than the commit.
            listed = json.dumps([(game_id, *entry) for game_id, entry in rows])
            cursor.execute(_INSERT_LISTED, [listed])
        else:
            cursor.execute(*_insertion(rows))
        return {game_id for (game_id,) in cursor.fetchall()}


def insert_last(row: Row, state: GameState) -> bool:
    """Insert the entry that ends a game, together with the outcome."""
    with transaction.atomic():
        if won := bool(insert([row])):
            outcomes.store(row.game_id, state, datetime.fromtimestamp(row.entry.at, UTC))
        return won


def _insertion(rows: list[Row]) -> tuple[str, list[Any]]:
    values: list[Any] = []
    for game_id, entry in rows:
        at = connection.ops.adapt_datetimefield_value(datetime.fromtimestamp(entry.at, UTC))
        values += (game_id, entry.seq, at, entry.seat, str(entry.move), str(entry.by))
    return (
        f"{_INSERT} VALUES {', '.join(['(%s, %s, %s, %s, %s, %s)'] * len(rows))} "
        "ON CONFLICT (game_id, seq) DO NOTHING RETURNING game_id"
    ), values
