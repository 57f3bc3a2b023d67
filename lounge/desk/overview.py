"""What the admin's front page shows. It reads only what is live, and thirty rows of totals."""

from __future__ import annotations

import time
from collections import Counter
from datetime import date, datetime
from typing import Any, NamedTuple

from django.conf import settings
from django.db import connection

from lounge.desk import days, headcount, reports
from lounge.desk.models import DayCount
from lounge.hall import quick_match
from lounge.realtime import process
from lounge.tables.models import Game


class Service(NamedTuple):
    name: str
    is_well: bool
    state: str


class Chart(NamedTuple):
    title: str
    summary: str
    points: list[tuple[date, int]]


class History(NamedTuple):
    charts: list[Chart]
    presets: list[tuple[str, int]]
    games: int
    counted_at: datetime | None


def now(staff: Any) -> dict[str, int]:
    return {
        "people": headcount.people_here(),
        "tables": Game.objects.filter(announced=False, ended_at=None).count(),
        "queue": quick_match.waiting().count(),
        "reports": reports.waiting_for(staff).count(),
    }


def services() -> list[Service]:
    return [_database(), _redis()]


def history() -> History:
    shown = days.shown()
    stored = DayCount.objects.filter(day__gte=shown[0]).in_bulk()
    rows = [stored.get(day) or DayCount(day=day) for day in shown]
    presets = sum((Counter(row.presets) for row in rows), Counter[str]())
    charts = [
        Chart("Players", f"{rows[-1].players:,} today", [(row.day, row.players) for row in rows]),
        _totalled("Sign-ups", rows, "sign_ups"),
        _totalled("Games against people", rows, "games_with_people"),
        _totalled("Games against the house", rows, "games_with_the_house"),
        _came_back("Newcomers back the next day", rows, within=1),
        _came_back("Newcomers back within a week", rows, within=days.WEEK),
    ]
    return History(charts, presets.most_common(), presets.total(), rows[-1].counted_at)


def _totalled(title: str, rows: list[DayCount], field: str) -> Chart:
    points = [(row.day, getattr(row, field)) for row in rows]
    total = sum(value for _, value in points)
    return Chart(title, f"{points[-1][1]:,} today, {total:,} in all", points)


def _came_back(title: str, rows: list[DayCount], within: int) -> Chart:
    """Returning newcomers, by the day of their first game. Today's cannot have returned yet."""
    points = []
    for at, row in enumerate(rows[:-1], 1):
        later = enumerate(rows[at : at + within])
        back = sum(one.first_returns[gap] for gap, one in later if one.first_returns)
        points.append((row.day, back))
    back, newcomers = sum(value for _, value in points), sum(row.newcomers for row in rows[:-1])
    summary = f"{back:,} of {newcomers:,} ({back / newcomers:.0%})" if newcomers else "None yet"
    return Chart(title, summary, points)


def _database() -> Service:
    began = time.perf_counter()
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    took = time.perf_counter() - began
    if process.running and process.running.database_down:
        return Service("Database", False, "is failing")
    return Service("Database", True, f"is well ({connection.display_name}, {took * 1000:.0f} ms)")


def _redis() -> Service:
    if not settings.REDIS_URL:
        return Service("Redis", True, "is not in use")
    # The bus sends itself a message through Redis every second.
    if process.running and process.running.bus.lost:
        return Service("Redis", False, "is not answering. Games go on, more slowly")
    return Service("Redis", True, "is well")
