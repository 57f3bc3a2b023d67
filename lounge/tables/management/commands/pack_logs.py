from datetime import timedelta
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from lounge.tables.games import log


class Command(BaseCommand):
    help = "Pack the moves of old games now, as `serve` does each hour."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--days", type=int, default=log.PACKED_AFTER.days, help="since the end")

    def handle(self, *args: Any, days: int, **options: Any) -> None:
        if not 1 <= days <= 36_500:
            raise CommandError("--days must be from 1 to 36500")
        total = 0
        while packed := log.pack_some(timedelta(days=days)):
            total += packed
        self.stdout.write(f"Games packed: {total}")
