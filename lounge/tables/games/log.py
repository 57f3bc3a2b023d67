"""Reading and writing the move log."""

from __future__ import annotations

from datetime import UTC, datetime
from typing import Any, NamedTuple

from django.db import connection, transaction

from lounge.tables.games import outcomes
from lounge.tables.games.state import GameState
from lounge.tables.models import Move
from lounge.tables.values.entries import Entry


class Row(NamedTuple):
    game_id: int
    entry: Entry


def read(game_id: int, after: int = 0) -> list[Entry]:
    moves = Move.objects.filter(game_id=game_id, seq__gt=after)
    return [
        Entry(seq, at.timestamp(), seat, move, by)
        for seq, at, seat, move, by in moves.values_list("seq", "at", "seat", "move", "by")
    ]


def read_all(game_ids: list[int]) -> dict[int, list[Entry]]:
    logs: dict[int, list[Entry]] = {game_id: [] for game_id in game_ids}
    moves = Move.objects.filter(game_id__in=game_ids)
    rows = moves.values_list("game_id", "seq", "at", "seat", "move", "by")
    for game_id, seq, at, seat, move, by in rows:
        logs[game_id].append(Entry(seq, at.timestamp(), seat, move, by))
    return logs


def insert(rows: list[Row]) -> set[int]:
    """Insert entries, at most one for each game, and give the games whose entry won its place.

    The ORM cannot say which rows of a bulk insert lost to a unique key.
    """
    # In one order, so that two processes' batches cannot deadlock.
    rows = sorted(rows, key=lambda row: row.game_id)
    with connection.cursor() as cursor:
        if connection.features.can_return_rows_from_bulk_insert:
            cursor.execute(*_insertion(rows, "RETURNING game_id"))
            return {game_id for (game_id,) in cursor.fetchall()}
        # SQLite before 3.35 has no RETURNING.
        with transaction.atomic():
            return {row.game_id for row in rows if cursor.execute(*_insertion([row])).rowcount}


def insert_last(row: Row, state: GameState) -> bool:
    """Insert the entry that ends a game, together with the outcome."""
    with transaction.atomic():
        if won := bool(insert([row])):
            outcomes.store(row.game_id, state, datetime.fromtimestamp(row.entry.at, UTC))
        return won


def _insertion(rows: list[Row], returning: str = "") -> tuple[str, list[Any]]:
    values: list[Any] = []
    for game_id, entry in rows:
        at = connection.ops.adapt_datetimefield_value(datetime.fromtimestamp(entry.at, UTC))
        values += (game_id, entry.seq, at, entry.seat, str(entry.move), str(entry.by))
    return (
        f'INSERT INTO {Move._meta.db_table} (game_id, seq, "at", seat, "move", "by") '
        f"VALUES {', '.join(['(%s, %s, %s, %s, %s, %s)'] * len(rows))} "
        f"ON CONFLICT (game_id, seq) DO NOTHING {returning}"
    ), values
