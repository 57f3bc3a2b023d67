"""Getting ready to serve, safely beside other processes. Whatever stops it is told in one line."""

from __future__ import annotations

import fcntl
import os
import re
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from lounge.config import static
from lounge.config.models import SiteKey
from lounge.tables.live.database import unpooled_connection

# Room for every socket of a busy process to come back at once after a restart.
BACKLOG = 4096
MIGRATION_LOCK = int.from_bytes(b"whot")


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=BACKLOG)
    except (OSError, OverflowError, TypeError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0].rstrip(".")
        raise CommandError(
            f"Cannot listen on {host}:{port}: {reason}. Choose another with --port or --host."
        ) from None
    # Accepted sockets inherit this: a move's frame should not wait for company.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setblocking(False)
    return listener


def prepare() -> None:
    try:
        if connection.vendor == "sqlite":
            _claim_sqlite_file()
        _migrate()
        _collect_static_files()
    except DatabaseError as error:
        raise CommandError(cannot_use_database(error)) from None
    except OSError as error:
        raise CommandError(f"WHOT_DATA_DIR: cannot use {settings.WHOT_DATA_DIR}: {error}") from None


def cannot_use_database(error: Exception) -> str:
    sqlite = connection.vendor == "sqlite"
    which = connection.settings_dict["NAME"] if sqlite else "at DATABASE_URL"
    return f"Cannot use the database {which}: {' '.join(str(error).splitlines()[0].split())}"


def _claim_sqlite_file() -> None:
    """The lock is never let go: it lasts exactly as long as this process, however that ends."""
    path = Path(connection.settings_dict["NAME"]).resolve()
    lock = os.open(path.with_suffix(".lock"), os.O_CREAT | os.O_RDWR, 0o600)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise CommandError(
            f"Another process is already serving {path}, and SQLite takes only one. "
            "To run several, set DATABASE_URL (PostgreSQL) and REDIS_URL."
        ) from None


def _migrate() -> None:
    with _alone_in_database():
        call_command("migrate", interactive=False, verbosity=0)
        if not settings.WHOT_SECRET_KEY:
            # The first process to meet a database gives it the key from its own data folder.
            stored, _ = SiteKey.objects.get_or_create(pk=1, defaults={"key": settings.SECRET_KEY})
            settings.SECRET_KEY = stored.key


@contextmanager
def _alone_in_database() -> Iterator[None]:
    with closing(unpooled_connection()) as line, line.cursor() as cursor:
        if line.vendor == "postgresql":
            cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        yield


def _collect_static_files() -> None:
    """Files from earlier versions stay, for the pages and processes that still name them."""
    static.collect()
    # Read the manifest now, before a newer version's process can replace it.
    staticfiles_storage.url("css/base.css")


def tell_systemd() -> None:
    """Say that we are serving, so that `systemctl restart` returns only once it is true."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
            manager.sendto(b"READY=1", re.sub("^@", "\0", address))
