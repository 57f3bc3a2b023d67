"""Reading a month's table, and the board of honour. Neither counts any games."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts import columns
from accounts.models import User
from lounge.clubs.models import GAMES_FOR_THE_TITLE, Club, ClubGame, Total
from lounge.lib.querysets import compiled_once
from lounge.tables.values.results import shared_places

SHARED_ROWS = 20
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


class Row(NamedTuple):
    place: int
    """Those who are level share a place. It is 0 for someone who is out."""
    total: Total


def table(club: Club, month: date) -> list[Row]:
    totals = _totals(club.pk, month)
    ranked = sorted(totals, key=lambda total: (total.is_out, total.order, total.pk))
    places = shared_places([(total.is_out, total.order) for total in ranked])
    return [
        Row(0 if total.is_out else place, total)
        for place, total in zip(places, ranked, strict=True)
    ]


@compiled_once
def _totals(club_id: int, month: date) -> QuerySet[Total]:
    totals = Total.objects.filter(club=club_id, month=month, games__gt=0)
    unshown = "person__joined_at", "person__calendar_key", *columns.unshown("person__user")
    return totals.select_related("person__user").defer(*unshown)


def leaders(rows: Sequence[Row]) -> list[Total]:
    """Who would be champion if the month ended now. Only a dead heat gives more than one."""
    eligible = [row for row in rows if row.place and row.total.games >= GAMES_FOR_THE_TITLE]
    return [row.total for row in eligible if row.place == eligible[0].place]


def neighbours(club: Club, month: date) -> tuple[date | None, date | None]:
    """The nearest months before and after this one that have a table."""
    earlier = before(club.pk, month).first()
    if month >= club.this_month:
        return earlier, None
    later = club.totals.filter(month__gt=month).order_by("month")
    return earlier, later.values_list("month", flat=True).first() or club.this_month


def before(club_id: int, month: date) -> QuerySet[Total, date]:
    """The earlier months that have a table, the latest first."""
    earlier = Total.objects.filter(club=club_id, month__lt=month).order_by("-month")
    return earlier.values_list("month", flat=True)


def titles(club: Club) -> QuerySet[Total]:
    return club.totals.filter(champion=True).select_related("person__user").order_by("-month", "pk")


def titles_of(user: User) -> QuerySet[Total]:
    won = Total.objects.filter(person__user=user, champion=True, club__closed_at=None)
    return won.select_related("club").order_by("-month", "pk")


def struck(club_id: int, month: date) -> QuerySet[ClubGame]:
    games = ClubGame.objects.filter(club=club_id, month=month, struck_by__isnull=False)
    return games.select_related("struck_by__user").order_by("-game_id")


def as_text(club: Club, month: date, rows: Sequence[Row], link: str) -> str:
    """The top of the table, to paste into a chat."""
    names = {"club": club.name, "month": date_format(month, "F Y")}
    lines = [
        f"{MEDALS.get(place, f'{place}.')} {total.person.name} {total.signed}"
        + " 👑" * total.champion
        for place, total in rows[:SHARED_ROWS]
        if place
    ]
    return "\n".join([_("Whot at %(club)s, %(month)s") % names, *lines, link])
