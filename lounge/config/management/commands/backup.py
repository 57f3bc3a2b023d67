from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from lounge.server import backups
from lounge.server.backups import rotation


class Command(BaseCommand):
    help = "Write a checked copy of the database to a file. The lounge may be running."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        about = (
            "an earlier backup of this name is replaced; without one, it is today's daily backup"
        )
        parser.add_argument("file", type=Path, nargs="?", help=about)

    def handle(self, *args: Any, file: Path | None, verbosity: int, **options: Any) -> None:
        if file:
            backups.back_up(file := file.expanduser().absolute())
        else:
            rotation.take(file := rotation.todays())
        if verbosity:
            size = f"{file.stat().st_size / 2**20:.1f} MB"
            self.stdout.write(f"Backed up {backups.database().name} to {file} ({size}, checked).")
