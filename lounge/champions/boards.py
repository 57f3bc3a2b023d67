"""Reading the boards: a day's, a week's and that of all time."""

from __future__ import annotations

from datetime import date, timedelta
from typing import Any, NamedTuple

from django.db.models import Max, OuterRef, Q, QuerySet, Subquery, Sum
from django.utils import timezone

from accounts import columns
from accounts.models import User
from lounge.champions.models import WinCount
from lounge.lib.querysets import compiled_once, counted

Span = WinCount.Span


class Row(NamedTuple):
    place: int
    user_id: int
    name: str
    avatar: str
    wins: int


class Rank(NamedTuple):
    place: int
    wins: int


class Board(NamedTuple):
    span: str
    first_day: date
    last_day: date

    @staticmethod
    def today() -> Board:
        return Board.day(timezone.localdate())

    @staticmethod
    def day(day: date) -> Board:
        return Board(Span.DAY, day, day)

    @staticmethod
    def week(day: date) -> Board:
        """The week, Monday to Sunday, that has this day in it."""
        monday = day - timedelta(days=day.weekday())
        return Board(Span.WEEK, monday, monday + timedelta(days=6))

    @staticmethod
    def all_time() -> Board:
        return Board(Span.ALL_TIME, date.min, date.max)

    @property
    def win_counts(self) -> QuerySet[WinCount]:
        return WinCount.objects.filter(span=self.span, first_day=self.first_day)

    @property
    def ranked(self) -> QuerySet[WinCount]:
        """Most wins first; on a tie, whoever got there first. Suspended players are left out."""
        shown = self.win_counts.filter(user__is_active=True)
        return shown.order_by("-wins", "reached_at", "user_id")

    def top(self, most: int) -> tuple[Row, ...]:
        leaders = _leaders(*self, most=most)
        return tuple(
            Row(place, one.user_id, one.user.name, one.user.avatar, one.wins)
            for place, one in enumerate(leaders, start=1)
        )

    def rank_of(self, user: User) -> Rank | None:
        return next((Rank(above + 1, wins) for above, wins in _place(user.pk, *self)), None)

    def ranks(self) -> dict[int, Rank]:
        """Everyone's rank, by user id: one query for all the viewers of the lounge page."""
        rows = enumerate(self.ranked.values_list("user_id", "wins"), start=1)
        return {user_id: Rank(place, wins) for place, (user_id, wins) in rows}


@compiled_once
def _leaders(*board: Any, most: int) -> QuerySet[WinCount]:
    return Board(*board).ranked.select_related("user").only("wins", *columns.shown("user"))[:most]


@compiled_once
def _place(user_id: int, *board: Any) -> QuerySet[WinCount, tuple[int, int]]:
    """How many are above this person, and this person's wins."""
    wins, at = OuterRef("wins"), OuterRef("reached_at")
    sooner = Q(reached_at__lt=at) | Q(reached_at=at, user__lt=user_id)
    above = Board(*board).ranked.filter(Q(wins__gt=wins) | sooner, wins__gte=wins)
    return (
        Board(*board).win_counts.filter(user=user_id).values_list(Subquery(counted(above)), "wins")
    )


def between(first_day: date, last_day: date) -> QuerySet[WinCount, tuple[Any, ...]]:
    """Any run of days, ranked as a board is.

    Each row is a user's id, username, nickname and whether a guest, their wins and the latest.
    """
    days = WinCount.objects.filter(span=Span.DAY, first_day__range=(first_day, last_day))
    people = days.filter(user__is_active=True).values_list(
        "user_id", "user__username", "user__nickname", "user__is_guest"
    )
    summed = people.annotate(total=Sum("wins"), at=Max("reached_at"))
    return summed.order_by("-total", "at", "user_id")
