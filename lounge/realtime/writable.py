"""Finding out whether the database takes writes. Each check raises one of OUTAGES if not."""

import secrets

from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.db.backends.base.base import BaseDatabaseWrapper

# On a full disk a small write can still fit in a page that is there already. This one cannot.
TRIAL_BYTES = 256 * 1024


def ask(own: BaseDatabaseWrapper) -> None:
    """A cheap check, which does not notice a full disk."""
    with own.cursor() as cursor:
        cursor.execute("SHOW transaction_read_only" if own.vendor == "postgresql" else "SELECT 1")
        if cursor.fetchone() == ("on",):
            raise OperationalError("it is read-only")


def try_a_write(own: BaseDatabaseWrapper) -> None:
    """The row is an expired session: nothing reads it, and one left behind is cleaned up."""
    sessions, key = Session._meta.db_table, secrets.token_hex(20)
    # Random, or PostgreSQL would compress it.
    filling = secrets.token_hex(TRIAL_BYTES // 2)
    with own.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {sessions} (session_key, session_data, expire_date) VALUES (%s, %s, %s)",
            [key, filling, "2000-01-01 00:00:00"],
        )
        cursor.execute(f"DELETE FROM {sessions} WHERE session_key = %s", [key])
