"""Reading a long list for a data download, a little at a time."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

ROWS_IN_A_BATCH = 250


def in_batches(rows: QuerySet[Any], *fields: str, **renamed: str) -> Iterator[list[dict[str, Any]]]:
    """These fields of each row, oldest first. `game="game__key"` gives a field another name."""
    names = [*fields, *renamed]
    values = rows.order_by("pk").values_list("pk", *fields, *renamed.values())
    batch = list(values[:ROWS_IN_A_BATCH])
    while batch:
        yield [dict(zip(names, row[1:], strict=True)) for row in batch]
        batch = list(values.filter(pk__gt=batch[-1][0])[:ROWS_IN_A_BATCH])
