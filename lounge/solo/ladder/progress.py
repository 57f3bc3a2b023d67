"""How far a person has come. Stars add up over all their wins at a stage."""

from __future__ import annotations

from typing import NamedTuple

from lounge.solo.ladder.stages import STAGES, Stage
from lounge.solo.models import Climb

NO_STARS = (False, False, False)


class Stop(NamedTuple):
    """A stage as one person stands with it."""

    number: int
    stage: Stage
    stars: tuple[bool, ...]
    """One for each of the stage's goals."""
    open: bool

    @property
    def won(self) -> bool:
        return self.stars[0]

    @property
    def star_count(self) -> int:
        return sum(self.stars)

    @property
    def goals(self) -> list[tuple[str, bool]]:
        return list(zip(self.stage.goals, self.stars, strict=True))


class Progress(NamedTuple):
    stops: tuple[Stop, ...]

    @property
    def next(self) -> Stop | None:
        """The first stop that is still to be won."""
        return next((stop for stop in self.stops if not stop.won), None)

    @property
    def stars(self) -> int:
        return sum(stop.star_count for stop in self.stops)

    @property
    def most_stars(self) -> int:
        return len(NO_STARS) * len(self.stops)

    @property
    def stages_won(self) -> int:
        return sum(stop.won for stop in self.stops)

    def at(self, slug: str) -> Stop | None:
        return next((stop for stop in self.stops if stop.stage.slug == slug), None)

    def after(self, stop: Stop) -> Stop | None:
        return next(iter(self.stops[stop.number :]), None)


def of(user_id: int | None) -> Progress:
    earned: dict[str, tuple[bool, ...]] = {}
    if user_id:
        wins = Climb.objects.filter(user=user_id, won=True)
        for slug, *stars in wins.values_list("stage", "won", "unaided", "feat").distinct():
            earned[slug] = tuple(map(max, earned.get(slug, NO_STARS), stars))
    stops: list[Stop] = []
    for number, stage in enumerate(STAGES, 1):
        is_open = not stops or stops[-1].won or stage.slug in earned
        stops.append(Stop(number, stage, earned.get(stage.slug, NO_STARS), is_open))
    return Progress(tuple(stops))
