"""Counting each day's play, in the background. A day's count reads only that day's games."""

from __future__ import annotations

from datetime import date, datetime, time, timedelta

from django.db.models import Count, Min, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import User
from lounge.desk.models import DayCount
from lounge.lib.queues import yielding_gil
from lounge.realtime.runtime import Runtime
from lounge.tables.models import Game, Player

SHOWN = 30
WEEK = 7
SHORTEST_WAIT = timedelta(seconds=15)
# The wait before a recount is this multiple of the time that the count took.
WAIT_FACTOR = 100
# A deal begun before midnight may be committed just after it.
FINAL_AFTER = timedelta(minutes=1)


def shown() -> list[date]:
    today = timezone.localdate()
    return [today - timedelta(days=back) for back in reversed(range(SHOWN))]


async def count_due(runtime: Runtime) -> None:
    for day in await runtime.run_queued(due):
        await runtime.run_queued(count, day)


def due() -> list[date]:
    """The days to count now, latest first. The quiet days before anything happened need no row."""
    days, now = shown(), timezone.now()
    start = _start_of(days[0])
    firsts = [
        Game.objects.filter(dealt_at__gte=start).aggregate(at=Min("dealt_at"))["at"],
        User.objects.filter(date_joined__gte=start).aggregate(at=Min("date_joined"))["at"],
    ]
    first_day = timezone.localdate(min(at or now for at in firsts))
    waiting = DayCount.objects.filter(Q(due_at=None) | Q(due_at__gt=now), day__gte=days[0])
    not_due = set(waiting.values_list("day", flat=True))
    return [day for day in reversed(days) if day >= first_day and day not in not_due]


def count(day: date) -> None:
    began, start, end = timezone.now(), _start_of(day), _start_of(day + timedelta(days=1))
    row = DayCount(day=day, counted_at=began)
    members = User.objects.filter(is_guest=False)
    row.sign_ups = members.filter(date_joined__gte=start, date_joined__lt=end).count()
    _count_games(row, start, end)
    _count_players(row, start, end)
    if began < end + FINAL_AFTER:
        row.due_at = began + max(SHORTEST_WAIT, (timezone.now() - began) * WAIT_FACTOR)
    # Two processes may both be first to count it.
    figures = [field.name for field in DayCount._meta.fields if not field.primary_key]
    DayCount.objects.bulk_create(
        [row], update_conflicts=True, unique_fields=["day"], update_fields=figures
    )


def _count_games(row: DayCount, start: datetime, end: datetime) -> None:
    second_person = Player.objects.filter(game=OuterRef("pk"), house=None).values("pk")[1:2]
    games = Game.objects.filter(dealt_at__gte=start, dealt_at__lt=end)
    by_preset = games.values_list(Coalesce("preset__name", "rules_name"))
    for preset, dealt, with_people in by_preset.annotate(Count("pk"), met=Count(second_person)):
        row.presets[preset] = dealt
        row.games_with_people += with_people
        row.games_with_the_house += dealt - with_people


def _count_players(row: DayCount, start: datetime, end: datetime) -> None:
    dealt_in = Player.objects.filter(game__dealt_at__gte=start, game__dealt_at__lt=end)
    earlier = Player.objects.filter(user=OuterRef("pk"), game__dealt_at__lt=start)
    players = User.objects.filter(pk__in=dealt_in.values("user")).annotate(
        first=Subquery(earlier.order_by("game_id").values("game__dealt_at")[:1]),
        last=Subquery(earlier.order_by("-game_id").values("game__dealt_at")[:1]),
    )
    row.first_returns = [0] * WEEK
    for first, last in yielding_gil(players.values_list("first", "last")):
        row.players += 1
        if first is None:
            row.newcomers += 1
            continue
        away = (row.day - timezone.localdate(first)).days
        if away <= WEEK and timezone.localdate(first) == timezone.localdate(last):
            row.first_returns[away - 1] += 1


def _start_of(day: date) -> datetime:
    return datetime.combine(day, time(), timezone.get_current_timezone())
