"""A host who has the rules form open keeps their seat, and no game is dealt without them.

Opening a form is a GET, which stores nothing in the database, so the cache remembers it.
"""

from datetime import datetime

from django.core.cache import cache
from django.utils import timezone

from lounge.tables.models import Table

LONGEST_SECONDS = 10 * 60


def begin(table: Table, user_id: int) -> None:
    cache.set(_key(table, user_id), timezone.now(), LONGEST_SECONDS)


def end(table: Table, user_id: int) -> None:
    cache.delete(_key(table, user_id))


def host_is_editing(table: Table) -> bool:
    """Saving the rules, starting and Play again all end it, since each sets `host_active_at`."""
    since: datetime | None = cache.get(_key(table, table.host_id)) if table.host_id else None
    return since is not None and since > table.host_active_at


def _key(table: Table, user_id: int) -> str:
    return f"editing-rules:{table.code}:{user_id}"
