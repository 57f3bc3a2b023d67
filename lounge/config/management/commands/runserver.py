import logging
from contextlib import suppress
from functools import partial
from typing import Any

from daphne.management.commands import runserver  # isort: skip (it installs Twisted's reactor)
from daphne.server import Server
from django.db import DatabaseError, connection
from twisted.internet import reactor

from lounge.config.models import SiteKey
from lounge.server import jobs, logs, startup


def _start_on_the_loop() -> None:
    twisted: Any = reactor
    twisted.callLater(0, jobs.start)


class Command(runserver.Command):
    help = "Start a development server, with live pages. It restarts when the code changes."
    server_cls = partial(Server, ready_callable=_start_on_the_loop)

    def inner_run(self, *args: Any, **options: Any) -> None:
        startup.check_alone_on_sqlite()
        # As in any Django project, a database that lacks migrations gets only a warning.
        with suppress(DatabaseError):
            SiteKey.adopt()
        connection.close()
        logs.log_twisted_errors()
        logging.getLogger("django.channels.server").setLevel(logging.INFO)
        super().inner_run(*args, **options)
