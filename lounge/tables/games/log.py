"""Reading and writing the move log."""

from __future__ import annotations

from datetime import UTC, datetime
from typing import NamedTuple

from django.db import connection, transaction

from lounge.tables import outcomes
from lounge.tables.games.state import Entry, GameState
from lounge.tables.models import Move


class Row(NamedTuple):
    game_id: int
    entry: Entry


def read(game_id: int, after: int = 0) -> list[Entry]:
    moves = Move.objects.filter(game_id=game_id, seq__gt=after)
    return [
        Entry(seq, at.timestamp(), seat, move, by)
        for seq, at, seat, move, by in moves.values_list("seq", "at", "seat", "move", "by")
    ]


def insert(rows: list[Row]) -> set[int]:
    """Insert entries, at most one for each game, and give the games whose entry won its place.

    The ORM cannot say which rows of a bulk insert lost to a unique key.
    """
    values: list[object] = []
    # In one order, so that two processes' batches cannot deadlock.
    for game_id, entry in sorted(rows, key=lambda row: row.game_id):
        at = connection.ops.adapt_datetimefield_value(datetime.fromtimestamp(entry.at, UTC))
        values += (game_id, entry.seq, at, entry.seat, str(entry.move), str(entry.by))
    with connection.cursor() as cursor:
        cursor.execute(
            f'INSERT INTO {Move._meta.db_table} (game_id, seq, "at", seat, "move", "by") '
            f"VALUES {', '.join(['(%s, %s, %s, %s, %s, %s)'] * len(rows))} "
            "ON CONFLICT (game_id, seq) DO NOTHING RETURNING game_id",
            values,  # type: ignore[arg-type]
        )
        return {game_id for (game_id,) in cursor.fetchall()}


def insert_last(row: Row, state: GameState) -> bool:
    """Insert the entry that ends a game, together with the outcome."""
    with transaction.atomic():
        if won := bool(insert([row])):
            outcomes.store(row.game_id, state, datetime.fromtimestamp(row.entry.at, UTC))
        return won
