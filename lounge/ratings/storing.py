"""The ledger's lock, and writing what has been calculated."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from django.db import connection, transaction

from lounge.lib import locks
from lounge.ratings import calculation
from lounge.ratings.models import Entry, Rating

LOCK = int.from_bytes(b"rate")

_COLUMNS = ("id", *calculation.CALCULATED)


@contextmanager
def locked() -> Iterator[None]:
    """One lock for the whole ledger, since a late game can move anybody's rating."""
    with transaction.atomic():
        locks.advisory_lock(LOCK)
        yield


def update_entries(entries: Sequence[Entry]) -> None:
    """It is raw SQL because the ORM takes longer to write a row than it takes to calculate one."""
    if not entries:
        return
    as_json = connection.ops.adapt_json_value
    values = [
        as_json(value, None) if isinstance(value, list | dict) else value
        for entry in entries
        for value in (entry.pk, *calculation.calculated(entry))
    ]
    rows = ", ".join([f"({', '.join(['%s'] * len(_COLUMNS))})"] * len(entries))
    changes = ", ".join(f"{name} = fresh.{name}" for name in calculation.CALCULATED)
    table = Entry._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH fresh ({', '.join(_COLUMNS)}) AS (VALUES {rows}) "
            f"UPDATE {table} SET {changes} FROM fresh WHERE {table}.id = fresh.id",
            values,
        )


def store_ratings(latest: Iterable[Entry]) -> None:
    ratings = [
        Rating(
            user_id=entry.user_id,
            latest=entry,
            points=entry.estimate.points,
            qualified=not entry.estimate.provisional
            and len(entry.met) >= calculation.OPPONENTS_TO_BE_LISTED,
            played_at=entry.at,
        )
        for entry in latest
        if entry.user_id
    ]
    Rating.objects.bulk_create(
        ratings,
        update_conflicts=True,
        unique_fields=["user"],
        update_fields=["latest", "points", "qualified", "played_at"],
    )
