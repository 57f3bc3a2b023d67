"""Start-up, which is safe beside other processes. Each failure is a one-line CommandError."""

import logging
import os
import re
import resource
import socket
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.core.files import locks
from django.core.management import CommandError
from django.db import connection
from django.db.backends.utils import CursorWrapper

from lounge.realtime.database import unpooled_connection

logger = logging.getLogger(__name__)

# Room for every socket of a busy process to come back at once after a restart.
BACKLOG = 4096
MIGRATION_LOCK = int.from_bytes(b"whot")
LOCK_RETRY_SECONDS = 0.2
# macOS reports no hard limit, and yet may refuse more than the second of these.
OPEN_FILES = (65_536, 10_240)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=BACKLOG)
    except (OSError, OverflowError, TypeError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0].rstrip(".")
        raise CommandError(
            f"Cannot listen on {host}:{port}: {reason}. Choose another with --port or --host."
        ) from None
    # Accepted sockets inherit this: a move's frame is sent at once, not buffered.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setblocking(False)
    return listener


def raise_open_file_limit() -> None:
    """Each socket is an open file, and a shell allows 1,024 of them, or 256 on macOS."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in OPEN_FILES:
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
            return


def check_alone_on_sqlite() -> None:
    if connection.vendor == "sqlite" and not lock_sqlite_file():
        raise CommandError(
            f"Another process is already serving {connection.settings_dict['NAME']}, and "
            "SQLite takes only one. "
            "To run several, set DATABASE_URL (PostgreSQL) and REDIS_URL."
        )


def database_error_message(error: Exception) -> str:
    sqlite = connection.vendor == "sqlite"
    which = connection.settings_dict["NAME"] if sqlite else "at DATABASE_URL"
    return f"Cannot use the database {which}: {' '.join(str(error).splitlines()[0].split())}"


def lock_sqlite_file() -> bool:
    """The lock is never released: it lasts exactly as long as this process, however that ends."""
    path = Path(connection.settings_dict["NAME"]).resolve()
    lock = os.open(path.with_suffix(".lock"), os.O_CREAT | os.O_RDWR, 0o600)
    return locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB)


@contextmanager
def migration_lock() -> Iterator[CursorWrapper]:
    """It is a transaction-level lock. Behind PgBouncer, a session's would outlive this process."""
    with closing(unpooled_connection()) as own, own.cursor() as cursor:
        if own.vendor == "postgresql" and not _take_lock(cursor):
            logger.info("Waiting for another process to finish migrating")
            while not _take_lock(cursor):
                time.sleep(LOCK_RETRY_SECONDS)
        yield cursor


def _take_lock(cursor: CursorWrapper) -> bool:
    """On success the transaction stays open, until the connection closes."""
    cursor.execute("BEGIN; SET LOCAL idle_in_transaction_session_timeout = 0")
    cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [MIGRATION_LOCK])
    (taken,) = cursor.fetchone()
    if not taken:
        cursor.execute("ROLLBACK")
    return bool(taken)


def notify_systemd() -> None:
    """Say that we are serving, so that `systemctl restart` returns only once it is true."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
            manager.sendto(b"READY=1", re.sub("^@", "\0", address))
