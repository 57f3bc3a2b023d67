"""How far a table has come in the database, which says whether a copy in memory is behind."""

from typing import Any, NamedTuple

from django.db.models import OuterRef, Subquery

from lounge.tables.games.state import GameState
from lounge.tables.models import Move, Table
from lounge.tables.models.tables import TableQuerySet
from lounge.tables.values.info import TableInfo


class Position(NamedTuple):
    """A later one is greater, since a deal changes the table's version."""

    version: int
    seq: int


def tables() -> TableQuerySet:
    """Each with the `seq` of its game's last entry, if there is one."""
    last = Move.objects.filter(game=OuterRef("game")).order_by("-seq").values("seq")[:1]
    return Table.objects.annotate(seq=Subquery(last))


def of(table: Any) -> Position:
    """A table from `tables`."""
    return Position(table.version, table.seq or 0)


def held(table: TableInfo, state: GameState | None) -> Position:
    return Position(table.version, state.seq if state else 0)
