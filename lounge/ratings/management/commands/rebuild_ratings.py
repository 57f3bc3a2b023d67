from typing import Any

from django.core.management.base import BaseCommand

from lounge.ratings import ledger
from lounge.ratings.models import Entry, Rating


class Command(BaseCommand):
    help = "Work out every rating again from the rated games. The site can go on serving."

    def handle(self, *args: Any, **options: Any) -> None:
        ledger.rebuild()
        ratings, entries = Rating.objects.count(), Entry.objects.count()
        self.stdout.write(f"Rebuilt {ratings:,} ratings from {entries:,} entries.")
