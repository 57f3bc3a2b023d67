from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from lounge.server import backups


class Command(BaseCommand):
    help = "Write a checked copy of the database to a file. The lounge may be running."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="an earlier backup of this name is replaced")

    def handle(self, *args: Any, file: Path, verbosity: int, **options: Any) -> None:
        file = file.expanduser().absolute()
        backups.back_up(file)
        if verbosity:
            size = f"{file.stat().st_size / 2**20:.1f} MB"
            self.stdout.write(f"Backed up {backups.database().name} to {file} ({size}, checked).")
