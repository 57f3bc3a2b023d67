from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from redis import RedisError

from lounge.lib import redis_cache
from lounge.server import backups


class Command(BaseCommand):
    help = "Put a backup in the database's place, and keep what was there. Stop the lounge first."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a backup from the same kind of database")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        file = file.expanduser().absolute()
        kept = backups.restore(file)
        self.stdout.write(f"Restored {backups.database().name} from {file}.")
        if kept:
            self.stdout.write(f"What it replaced is kept in {kept}")
        if settings.REDIS_URL:
            try:
                # The cache names guests by id, and the restored database gives later ids out again.
                redis_cache.delete_our_keys()
            except RedisError:
                self.stderr.write("Redis did not answer. Empty it before you start the lounge.")
