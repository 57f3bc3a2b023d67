from typing import Any

from django.core.management import BaseCommand

from lounge.server import upgrading


class Command(BaseCommand):
    help = "Do what `serve` does before it opens: back up, migrate and prepare the static files."
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        upgrading.prepare()
