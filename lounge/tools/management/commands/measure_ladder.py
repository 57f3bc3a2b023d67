from __future__ import annotations

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from lounge.solo.ladder.stages import BY_SLUG, STAGES
from lounge.tools import ladder_difficulty


class Command(BaseCommand):
    help = "Print how often the normal house player wins each stage of the ladder."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("stages", nargs="*", help="slugs; every stage if none is given")
        parser.add_argument("--games", type=int, help="1,000 if not given, or 400 of a match")

    def handle(self, *args: Any, stages: list[str], games: int | None, **options: Any) -> None:
        if unknown := [slug for slug in stages if slug not in BY_SLUG]:
            raise CommandError(f"There is no stage {unknown[0]!r}. Try {', '.join(BY_SLUG)}.")
        if games is not None and games < 1:
            raise CommandError("--games must be 1 or more.")
        for stage in [BY_SLUG[slug] for slug in stages] or STAGES:
            found = ladder_difficulty.measure(stage, games)
            self.stdout.write(
                f"{stage.slug:16} wins {found.wins:4.1f}% ± {found.error:.1f} of {found.games},"
                f" {found.feats:.0f}% of them with the feat"
            )
