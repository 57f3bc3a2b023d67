from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from lounge.desk import first_staff


class Command(BaseCommand):
    help = "Print a link that makes the first staff account, unless there is a superuser already."
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        origin = settings.WHOT_URL or "http://127.0.0.1:8000"
        if first_staff.is_needed():
            self.stdout.write(
                "To make the first staff account, open this. It works once, for a day:"
            )
            self.stdout.write(f"  {origin}{first_staff.new_path()}")
        else:
            self.stdout.write(f"There is a staff account already. Sign in at {origin}/admin/")
