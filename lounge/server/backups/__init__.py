"""Taking a backup and restoring one. Whatever stops either is a CommandError of one line."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection

from lounge.server.backups import files
from lounge.server.backups.postgresql import PostgreSQL
from lounge.server.backups.sqlite import SQLite
from lounge.server.startup import database_error_message

Database = SQLite | PostgreSQL


def database() -> Database:
    return SQLite() if connection.vendor == "sqlite" else PostgreSQL()


def back_up(file: Path) -> None:
    """An earlier backup of that name is replaced only by one that has passed its check."""
    source = database()
    with as_command_error(f"Cannot back up to {file}"):
        if not source.has_lounge():
            raise CommandError(
                f"There is no lounge in {source.name}. "
                "Give this command the WHOT_DATA_DIR or DATABASE_URL that `serve` has."
            )
        _refuse_own_file(source, file)
        if file.exists() and not _is_replaceable(file):
            raise files.UnusableError("something that is not a backup has that name")
        with files.atomic_write(file) as draft:
            source.dump(draft)
            source.check(draft)
            files.append_checksum(draft)


def restore(file: Path) -> Path | None:
    """Gives the file that keeps what was replaced, if there was anything."""
    target = database()
    stamp = f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"
    kept = Path(settings.WHOT_DATA_DIR, f"before-restore-{stamp}{target.suffix}")
    with as_command_error(f"Cannot restore {file}"):
        _refuse_own_file(target, file)
        if not file.is_file():
            raise files.UnusableError("there is no such file")
        if (vendor := _vendor_of(file)) is None:
            raise files.UnusableError("it is not a backup")
        if vendor != target.vendor:
            raise files.UnusableError(
                f"it is from {vendor}, and this lounge is on {target.vendor}. See DATABASE_URL"
            )
        files.verify_checksum(file)
        target.check(file)
        kept_anything = target.replace(file, kept)
        return kept if kept_anything else None


def _refuse_own_file(database: Database, file: Path) -> None:
    if file.resolve() in database.own_files:
        raise files.UnusableError("that is a file of the lounge's own database")


def _is_replaceable(file: Path) -> bool:
    return file.is_file() and (not file.stat().st_size or _vendor_of(file) is not None)


def _vendor_of(file: Path) -> str | None:
    with file.open("rb") as opened:
        start = opened.read(16)
    kinds = (SQLite, PostgreSQL)
    return next((kind.vendor for kind in kinds if start.startswith(kind.signature)), None)


@contextmanager
def as_command_error(failure: str) -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        raise CommandError(database_error_message(error)) from None
    except OSError as error:
        raise CommandError(f"{failure}: {error.strerror}.") from None
    except (files.UnusableError, sqlite3.Error) as error:
        raise CommandError(f"{failure}: {error}.") from None
