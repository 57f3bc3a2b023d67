from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection

from lounge.config import static
from lounge.tables import live


class Command(BaseCommand):
    help = "Bring the database up to date and serve the lounge."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", default=8000, type=int)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        static.collect()
        # Importing the server reads the static files, so they have to be there first.
        from lounge.config import server

        try:
            listener = server.listen(host, port)
        except (OSError, OverflowError) as error:
            raise CommandError(f"Cannot listen on {host}:{port}: {error}") from None
        try:
            call_command("migrate", interactive=False, verbosity=0)
        except OperationalError as error:
            raise CommandError(f"Cannot open the database: {error}".splitlines()[0]) from None
        connection.close()

        def started() -> None:
            live.start()
            self.stdout.write(f"Whot Lounge is open at http://{host}:{listener.getsockname()[1]}/")
            self.stdout.flush()

        server.run(listener, started)
