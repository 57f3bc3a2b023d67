"""Row locks, and retrying a transaction that conflicts with another.

Every transaction takes its locks in one order, so that none waits for another that waits for it:
users, the ratings ledger, requests and queues, a club, a night, an apartment, a table, and then the
rest. Rows of one kind are locked by id. On SQLite, a transaction already holds the only write lock.
"""

from collections.abc import Callable, Collection
from functools import wraps
from itertools import count
from typing import ParamSpec, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet
from psycopg import errors

M = TypeVar("M", bound=Model)
T = TypeVar("T")
P = ParamSpec("P")

TRIES = 3
# Well under the second after which PostgreSQL looks for a deadlock, and may abort the other side.
LOCK_TIMEOUT = "250ms"
TRIES_WITH_LOCK_TIMEOUT = 40

_CONFLICTS = (
    errors.DeadlockDetected,
    errors.SerializationFailure,
    errors.LockNotAvailable,
    errors.ForeignKeyViolation,
)


class ConflictError(Exception):
    """Another transaction changed what this one had read. Reading it again may succeed."""


def lock(rows: QuerySet[M]) -> list[M]:
    """Lock these rows until the transaction ends. Others may still add rows that refer to them."""
    return list(rows.select_for_update(no_key=True, of=["self"]).order_by("pk"))


def lock_one(row: M) -> M:
    """The same row as it is now, locked."""
    for current in lock(row.__class__._default_manager.filter(pk=row.pk)):
        return current
    raise ConflictError(f"that {row._meta.model_name} has just been deleted")


def lock_ids(model: type[Model], ids: Collection[int]) -> None:
    if len(lock(model._default_manager.filter(pk__in=ids).only("pk"))) < len(set(ids)):
        raise ConflictError(f"a {model._meta.model_name} has just been deleted")


def lock_exclusively(rows: QuerySet[M]) -> list[M]:
    """Lock rows to delete them or change a unique column, inside `retrying_on_lock_timeout`.

    A transaction that adds a row referring to these needs them as it commits, whatever it holds by
    then. No order can prevent that deadlock, so this transaction waits only briefly from here on.
    """
    locked = list(rows.select_for_update(of=["self"]).order_by("pk"))
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT set_config('lock_timeout', %s, true)", [LOCK_TIMEOUT])
    return locked


def advisory_lock(number: int) -> None:
    """Take one of PostgreSQL's advisory locks, for something that is more than one row."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [number])


def is_conflict(error: object) -> bool:
    cause = getattr(error, "__cause__", None)
    on_sqlite = getattr(cause, "sqlite_errorname", "") == "SQLITE_CONSTRAINT_FOREIGNKEY"
    return isinstance(error, ConflictError) or isinstance(cause, _CONFLICTS) or on_sqlite


def retrying(work: Callable[P, T], tries: int = TRIES) -> Callable[P, T]:
    """Run `work` again after a conflict, and raise ConflictError if they do not stop.

    Call it outside a transaction, since a conflict aborts the one that it happens in.
    """

    @wraps(work)
    def run(*args: P.args, **kwargs: P.kwargs) -> T:
        tried = count(1)
        while True:
            try:
                return work(*args, **kwargs)
            except Exception as error:
                if not is_conflict(error):
                    raise
                if next(tried) == tries:
                    raise ConflictError(str(error).partition("\n")[0]) from error

    return run


def retrying_on_lock_timeout(work: Callable[P, T]) -> Callable[P, T]:
    """For a transaction that calls `lock_exclusively`: retry it after each lock timeout."""
    return retrying(work, TRIES_WITH_LOCK_TIMEOUT)
