"""How far a person has come. Stars add up over all their wins at a stop."""

from typing import NamedTuple

from django.db.models import QuerySet
from django_stubs_ext import StrOrPromise

from lounge.lib.querysets import compiled_once
from lounge.solo.ladder.stops import STOPS, Stop
from lounge.solo.models import Climb

NO_STARS = (False, False, False)


class StopStatus(NamedTuple):
    """The stars that one person has at a stop, and whether it is open to them."""

    number: int
    stop: Stop
    stars: tuple[bool, ...]
    """One for each of the stop's goals."""
    open: bool

    @property
    def won(self) -> bool:
        return self.stars[0]

    @property
    def star_count(self) -> int:
        return sum(self.stars)

    @property
    def goals(self) -> list[tuple[StrOrPromise, bool]]:
        return list(zip(self.stop.goals, self.stars, strict=True))


class Progress(NamedTuple):
    stops: tuple[StopStatus, ...]

    @property
    def next(self) -> StopStatus | None:
        """The first stop that is still to be won."""
        return next((status for status in self.stops if not status.won), None)

    @property
    def stars(self) -> int:
        return sum(status.star_count for status in self.stops)

    @property
    def most_stars(self) -> int:
        return len(NO_STARS) * len(self.stops)

    @property
    def stops_won(self) -> int:
        return sum(status.won for status in self.stops)

    def at(self, stop: Stop) -> StopStatus:
        return self.stops[STOPS.index(stop)]

    def after(self, status: StopStatus) -> StopStatus | None:
        return next(iter(self.stops[status.number :]), None)


def of(user_id: int | None) -> Progress:
    earned: dict[str, tuple[bool, ...]] = {}
    if user_id:
        for slug, *stars in _wins(user_id):
            earned[slug] = tuple(map(max, earned.get(slug, NO_STARS), stars))
    stops: list[StopStatus] = []
    for number, stop in enumerate(STOPS, 1):
        is_open = not stops or stops[-1].won or stop.slug in earned
        stops.append(StopStatus(number, stop, earned.get(stop.slug, NO_STARS), is_open))
    return Progress(tuple(stops))


@compiled_once
def _wins(user_id: int) -> QuerySet[Climb, tuple[str, bool, bool, bool]]:
    wins = Climb.objects.filter(user=user_id, won=True)
    return wins.values_list("stop", "won", "unaided", "feat").distinct()
