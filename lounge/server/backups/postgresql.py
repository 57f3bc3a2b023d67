"""A backup of PostgreSQL is an archive in `pg_dump`'s custom format."""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError
from django.db.backends.utils import CursorWrapper
from psycopg.conninfo import make_conninfo

from lounge.realtime.database import unpooled_connection
from lounge.server import startup
from lounge.server.backups import files
from lounge.tables.models import Game

# A connection is listed for a moment after its process has ended.
CLOSING_SECONDS = 2

# Other roles' connections, such as a monitor's, are no sign of a lounge.
_OTHER_CONNECTIONS = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid() AND (
        usename = session_user OR usename IN (SELECT tableowner FROM pg_tables WHERE tablename = %s)
    )
"""
_TABLES = """
    SELECT string_agg(format('%I.%I', schemaname, tablename), ', ') FROM pg_tables
    WHERE schemaname = current_schema()
"""


class PostgreSQL:
    vendor = "PostgreSQL"
    suffix = ".dump"
    signature = b"PGDMP"
    name = "the database at DATABASE_URL"
    own_files: list[Path] = []

    def has_lounge(self) -> bool:
        with closing(unpooled_connection()) as own:
            return Game._meta.db_table in own.introspection.table_names()

    def dump(self, file: Path) -> None:
        _run_connected("pg_dump", "--format=custom", f"--file={file}")

    def check(self, file: Path) -> None:
        _run("pg_restore", f"--file={os.devnull}", file.absolute(), failure="it cannot be read")
        if not _holds_lounge(file):
            raise files.UnusableError("it does not hold a lounge")

    def replace(self, file: Path, kept: Path) -> bool:
        """Returns whether there was a database to keep in `kept`."""
        _refuse_pooler()
        with startup.migration_lock() as cursor:
            _refuse_running_lounge(cursor)
            (schema,) = cursor.execute("SELECT current_schema()").fetchone()
            if not _holds_lounge(file, f"--schema={schema}"):
                raise files.UnusableError(f"its lounge is not in the schema {schema}")
            (tables,) = cursor.execute(_TABLES).fetchone()
            with tempfile.NamedTemporaryFile(prefix=".draft-", dir=kept.parent) as script:
                portable = "--no-owner", "--no-privileges", "--no-tablespaces", f"--schema={schema}"
                _run("pg_restore", *portable, f"--file={script.name}", file.absolute())
                if tables:
                    with files.atomic_write(kept) as draft:
                        self.dump(draft)
                        files.append_checksum(draft)
                # `pg_restore --clean` would leave the tables that were added after the backup.
                drop = [f"--command=DROP TABLE {tables} CASCADE"] if tables else []
                all_or_nothing = "--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1"
                quiet = "--command=SET client_min_messages = error"
                _run_connected("psql", *all_or_nothing, quiet, *drop, f"--file={script.name}")
        return bool(tables)


def _holds_lounge(file: Path, *where: str) -> bool:
    table = f"--table={Game._meta.db_table}"
    return " TABLE DATA " in _run("pg_restore", "--list", table, *where, file.absolute())


def _refuse_running_lounge(cursor: CursorWrapper) -> None:
    """A serving process always holds a connection, to learn of outages."""
    deadline = time.monotonic() + CLOSING_SECONDS
    while cursor.execute(_OTHER_CONNECTIONS, [Game._meta.db_table]).fetchone() != (0,):
        if time.monotonic() > deadline:
            raise CommandError(
                "A lounge is running on this database, or PgBouncer or another program is still "
                "connected to it. Stop it first."
            )
        time.sleep(0.1)
        cursor.execute("SELECT pg_stat_clear_snapshot()")


def _refuse_pooler() -> None:
    """A pooler would pass the tools' empty `search_path` on to the lounge, and break its queries.

    A pooler is recognised by giving its client a process id that is not the server's.
    """
    with closing(unpooled_connection()) as own, own.cursor() as cursor:
        (serving,) = cursor.execute("SELECT pg_backend_pid()").fetchone()
        if serving != own.connection.info.backend_pid:
            raise CommandError(
                "DATABASE_URL leads through a pooler such as PgBouncer. "
                "Give this command the address of PostgreSQL itself."
            )


def _run_connected(program: str, *arguments: str) -> None:
    _refuse_pooler()
    given = unpooled_connection().get_connection_params()
    options = {name: str(value) for name, value in given.items() if isinstance(value, str | int)}
    # Every user of the machine can read a command line.
    secret = {"PGPASSWORD": options.pop("password")} if "password" in options else {}
    _run(program, "--no-password", f"--dbname={make_conninfo(**options)}", *arguments, env=secret)


def _run(
    program: str, *arguments: str | Path, failure: str = "", env: dict[str, str] | None = None
) -> str:
    if not shutil.which(program):
        raise CommandError(f"{program} is not installed. On Debian it is in postgresql-client.")
    done = subprocess.run(
        [program, *arguments],
        env=os.environ | (env or {}),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        # Later lines may quote a row.
        said = done.stderr.strip().partition("\n")[0] or f"status {done.returncode}"
        raise files.UnusableError(f"{failure or f'{program} failed'} ({said})")
    return done.stdout
