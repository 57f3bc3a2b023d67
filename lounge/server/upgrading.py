"""Bringing the database and static files up to date. A failure is a one-line CommandError."""

import logging
import time
from collections.abc import Callable
from threading import Event, Thread
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.commands import migrate
from django.core.management.sql import emit_post_migrate_signal
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from lounge.server import backups, schema, startup, static
from lounge.server.backups import rotation

logger = logging.getLogger(__name__)

REPORT_SECONDS = 5


def prepare(once_migrated: Callable[[], None] = lambda: None) -> None:
    """`once_migrated` is called while no other starting process can use the database."""
    try:
        startup.check_alone_on_sqlite()
        with startup.migration_lock():
            schema.refuse_newer()
            # First, so that nothing can fail once the last version is locked out of the database.
            if not settings.DEBUG:
                static.collect_if_changed()
            _migrate()
            once_migrated()
    except DatabaseError as error:
        raise CommandError(startup.database_error_message(error)) from None
    except OSError as error:
        raise CommandError(f"WHOT_DATA_DIR: cannot use {settings.WHOT_DATA_DIR}: {error}") from None


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    steps = len(executor.migration_plan(executor.loader.graph.leaf_nodes()))
    if not steps:
        # Staff's rights can change without a migration. `migrate` would also rebuild every model.
        emit_post_migrate_signal(verbosity=0, interactive=False, db=connection.alias)
    elif backups.database().has_lounge():
        _Upgrade(steps).run(applied=len(executor.loader.applied_migrations))
    else:
        call_command("migrate", interactive=False, verbosity=0)


class _Upgrade(migrate.Command):
    """Every step is in one transaction, so neither a fault nor a power cut leaves half of them."""

    def __init__(self, steps: int) -> None:
        super().__init__()
        self._steps, self._begun, self._doing = steps, 0, ""
        self._ended = Event()

    def run(self, applied: int) -> None:
        Thread(target=self._report_regularly).start()
        try:
            if connection.vendor == "sqlite":
                file = rotation.before_upgrade(applied)
                self._begin(f"backing up to {file}")
                rotation.take(file)
            # SQLite alters a table with its foreign keys off, and cannot switch them later on.
            with connection.constraint_checks_disabled(), transaction.atomic():
                call_command(self, interactive=False, verbosity=0)
        except CommandError:
            raise
        except Exception as error:
            reason = f"{type(error).__name__}: {error}".splitlines()[0]
            raise CommandError(
                f"The upgrade failed at {self._doing}, and the database is as it was. "
                f"The last version can still serve it. {reason}"
            ) from error
        finally:
            self._ended.set()
        logger.info("The database is upgraded")

    def migration_progress_callback(
        self, action: str, migration: Any = None, fake: bool = False
    ) -> None:
        if action == "apply_start":
            self._begun += 1
            self._begin(f"step {self._begun} of {self._steps} ({migration})")
        elif action == "apply_success" and connection.vendor == "postgresql":
            # It alters no table whose rows have checks still deferred.
            connection.check_constraints()

    def _begin(self, doing: str) -> None:
        self._doing = doing
        logger.info("Upgrading the database: %s", doing)

    def _report_regularly(self) -> None:
        began = time.monotonic()
        while not self._ended.wait(REPORT_SECONDS):
            logger.info("Still upgrading after %d s: %s", time.monotonic() - began, self._doing)
