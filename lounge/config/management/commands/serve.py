import os
import shlex
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand
from django.db import connection

from accounts.models import User
from lounge.config.models import SiteKey
from lounge.lib.brand.models import Brand
from lounge.server import addresses, jobs, logs, proxies, startup, upgrading


class Command(BaseCommand):
    help = "Bring the database up to date and serve the lounge."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", default=8000, type=int)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        # Only checks the port. It stays closed until we can answer, so a proxy goes elsewhere.
        startup.listen(host, port).close()
        startup.raise_open_file_limit()
        upgrading.prepare(SiteKey.adopt)
        proxies.forget_mistakes()
        Brand.reload()
        has_staff = User.objects.filter(is_staff=True).exists()
        connection.close()
        # The application reads the static files, so they have to be there first.
        from lounge.server import serving  # isort: skip (it installs Twisted's reactor)
        from lounge.config import asgi

        listener = startup.listen(host, port)
        port = listener.getsockname()[1]

        def started() -> None:
            jobs.start()
            lines = [addresses.welcome(host, port, sys.stdout.encoding or "ascii").rstrip("\n")]
            if not has_staff:
                lines.append(f"To make the first staff account: {_this_command()} createsuperuser")
            self.stdout.write("\n".join(lines))
            self.stdout.flush()
            startup.notify_systemd()

        logs.log_twisted_errors()
        serving.run(asgi.application, listener, started)


def _this_command() -> str:
    """As it could be typed in another terminal, where no virtual environment is active."""
    script = Path(sys.argv[0]).absolute()
    words = [sys.executable, str(script)] if script.suffix == ".py" else [str(script)]
    folder = os.environ.get("WHOT_DATA_DIR")
    setting = f"WHOT_DATA_DIR={shlex.quote(str(Path(folder).absolute()))} " if folder else ""
    return setting + shlex.join(words)
