"""No process serves a database that a newer version has migrated, since it could damage it."""

import logging
import os
import signal
from functools import cache

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

logger = logging.getLogger(__name__)


def refuse_newer() -> None:
    if unknown := MigrationRecorder(connection).applied_migrations().keys() - _known_migrations():
        raise CommandError(
            f"A newer version has migrated this database ({'.'.join(min(unknown))}). "
            "Install that version, or restore a backup from before the upgrade."
        )


def stop_if_newer() -> None:
    """For a process that was left running through an upgrade."""
    if settings.DEBUG:
        # A developer adds migrations while `runserver` is running.
        return
    try:
        refuse_newer()
    except CommandError as error:
        logger.error("Stopping. %s", error)
        os.kill(os.getpid(), signal.SIGTERM)


@cache
def _known_migrations() -> frozenset[tuple[str, str]]:
    """Read once, at start-up, since an upgrade replaces the files under a running process."""
    return frozenset(MigrationLoader(None).disk_migrations)
