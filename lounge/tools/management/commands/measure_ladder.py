from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from lounge.solo.ladder.stops import BY_SLUG, STOPS
from lounge.tools import ladder_difficulty


class Command(BaseCommand):
    help = "Print how often the normal house player wins each stop of the ladder."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("stops", nargs="*", help="slugs; every stop if none is given")
        parser.add_argument("--games", type=int, help="1,000 if not given, or 400 of a match")

    def handle(self, *args: Any, stops: list[str], games: int | None, **options: Any) -> None:
        if unknown := [slug for slug in stops if slug not in BY_SLUG]:
            raise CommandError(f"There is no stop {unknown[0]!r}. Try {', '.join(BY_SLUG)}.")
        if games is not None and games < 1:
            raise CommandError("--games must be 1 or more.")
        for stop in [BY_SLUG[slug] for slug in stops] or STOPS:
            found = ladder_difficulty.measure(stop, games)
            self.stdout.write(
                f"{stop.slug:16} wins {found.wins:4.1f}% ± {found.error:.1f} of {found.games},"
                f" {found.feats:.0f}% of them with the feat"
            )
