"""The `whot-lounge` command, which is `manage.py` by another name."""

import gc
import os
import sys
from contextlib import closing
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError, ProgrammingError
from django.db.migrations.executor import MigrationExecutor


def main() -> None:
    # What a command writes, such as the database or a dump of it, can hold sessions and secrets.
    os.umask(0o077)
    # Importing and migrating make objects so fast that the usual 700 would slow them by a fifth.
    gc.set_threshold(50_000)
    # For frames as short as ours, Autobahn's C helpers cost more to call than they save.
    os.environ.setdefault("AUTOBAHN_USE_NVX", "0")
    if sys.argv[1:2] == ["runserver"]:
        # Django's development server finds static files only with DEBUG on.
        os.environ.setdefault("WHOT_DEBUG", "1")
    settings = os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lounge.config.settings")
    try:
        # Django would hide a bad setting behind "Unknown command".
        import_module(settings)
    except ImproperlyConfigured as error:
        sys.exit(f"whot-lounge: {error}")
    try:
        execute_from_command_line()
    except (OperationalError, ProgrammingError):
        if trouble := _database_problem():
            sys.exit(f"whot-lounge: {trouble}")
        raise


def _database_problem() -> str:
    # These import models, which cannot be done until Django is set up.
    from lounge.realtime.database import unpooled_connection
    from lounge.server.startup import database_error_message

    try:
        with closing(unpooled_connection()) as own:
            migrations = MigrationExecutor(own)
            if migrations.migration_plan(migrations.loader.graph.leaf_nodes()):
                return "The database is not set up yet. Run the `migrate` or `serve` command first."
    except (OperationalError, ProgrammingError) as error:
        return database_error_message(error)
    return ""
