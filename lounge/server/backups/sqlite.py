"""A backup of SQLite is a database file of its own."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError
from django.db import connection

from lounge.server import startup
from lounge.server.backups import files
from lounge.tables.models import Game


class SQLite:
    vendor = "SQLite"
    suffix = ".sqlite3"
    signature = b"SQLite format 3\0"

    def __init__(self) -> None:
        self._path = Path(connection.settings_dict["NAME"]).resolve()
        self._log, self._log_index = Path(f"{self._path}-wal"), Path(f"{self._path}-shm")
        self.name = str(self._path)
        self.own_files = [self._path, self._log, self._log_index, self._path.with_suffix(".lock")]

    def has_lounge(self) -> bool:
        # Connecting would create the file.
        return self._path.exists() and Game._meta.db_table in connection.introspection.table_names()

    def dump(self, file: Path) -> None:
        _copy(self._path, file)

    def check(self, file: Path) -> None:
        try:
            with _reading(file) as backup:
                (verdict,) = backup.execute("PRAGMA integrity_check(1)").fetchone()
                tables = {name for (name,) in backup.execute("SELECT name FROM sqlite_schema")}
                (pages,) = backup.execute("PRAGMA page_count").fetchone()
                (page_size,) = backup.execute("PRAGMA page_size").fetchone()
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError as error:
            raise files.UnusableError(f"it is damaged ({error})") from None
        if verdict != "ok":
            raise files.UnusableError(f"it is damaged ({verdict.splitlines()[-1]})")
        # SQLite reads what is missing from a last page as zeros.
        size = file.stat().st_size
        if size < pages * page_size and size % page_size:
            raise files.UnusableError("it is damaged (it is cut off)")
        if Game._meta.db_table not in tables:
            raise files.UnusableError("it does not hold a lounge")

    def replace(self, file: Path, kept: Path) -> bool:
        """Returns whether there was a database to keep in `kept`."""
        if not startup.lock_sqlite_file():
            raise CommandError(f"A lounge is running on {self._path}. Stop it first.")
        exists = self._path.exists()
        with files.atomic_write(self._path) as draft:
            _copy(file, draft)
            if exists:
                self._keep(kept)
                if os.geteuid() == 0:
                    # The lounge's own user could not open a file of root's.
                    os.chown(draft, self._path.stat().st_uid, -1)
            # SQLite would apply the old database's log to the new one.
            self._log.unlink(missing_ok=True)
            self._log_index.unlink(missing_ok=True)
        return exists

    def _keep(self, kept: Path) -> None:
        """Byte for byte, since damage to the database may be the reason for restoring."""
        for source, target in ((self._log, Path(f"{kept}-wal")), (self._path, kept)):
            if source.exists():
                with files.atomic_write(target) as draft:
                    shutil.copyfile(source, draft)


def _reading(file: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True))


def _copy(source: Path, target: Path) -> None:
    with _reading(source) as database:
        database.execute("VACUUM INTO ?", [str(target)])
