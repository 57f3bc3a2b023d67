"""Streaks, how everyone did, and the lines to share. Nobody is named."""

from collections.abc import Set
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Count, QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from lounge.lib.brand.models import Brand
from lounge.lib.phrases import ordinal
from lounge.solo import scorelines
from lounge.solo.dealing import SEAT
from lounge.solo.models import Attempt, Deal
from lounge.tables.models import Player

DAY = timedelta(days=1)


class Share(NamedTuple):
    """The people who finished in one place."""

    place: str
    people: int
    percent: int
    mine: bool


class Day(NamedTuple):
    """One of a person's last seven days."""

    date: date
    played: bool = False
    place: str = ""
    """Empty unless they finished."""
    replay_key: str = ""
    """Empty until the day and the game have both ended."""


def days_played(user: User) -> set[date]:
    days = Attempt.objects.filter(user=user).values_list("deal__day", flat=True)
    return {day for day in days if day}


def streak(days: Set[date], today: date) -> int:
    """Days in a row, up to today. It is not broken until today has gone by unplayed."""
    last = today if today in days else today - DAY
    count = 0
    while last - count * DAY in days:
        count += 1
    return count


def streak_of(user: User) -> int:
    return streak(days_played(user), timezone.localdate())


def week(user: User | None, today: date) -> list[Day]:
    """The last seven days, ending today."""
    days = [today - back * DAY for back in reversed(range(7))]
    found = {}
    if user:
        played = Attempt.objects.filter(user=user, deal__day__gte=days[0])
        day_of = {game: day for game, day in played.values_list("game", "deal__day") if day}
        for player in Player.objects.filter(game__in=day_of, seat=SEAT).select_related("game"):
            game, day = player.game, day_of[player.game_id]
            key = game.key if game.ended_at and not game.sealed else ""
            found[day] = Day(day, True, ordinal(player.place), key)
    return [found.get(day) or Day(day) for day in days]


def finishers(deal: Deal) -> QuerySet[Player]:
    return Player.objects.filter(game__attempt__deal=deal, seat=SEAT, place__isnull=False)


def everyone_else(deal: Deal, own: Player | None) -> list[Share]:
    """Empty if nobody else has finished."""
    others = finishers(deal).exclude(pk__in=[own.pk] if own else []).order_by()
    counts = dict(others.values_list("place").annotate(Count("pk")))
    if not (total := sum(counts.values())):
        return []
    return [
        Share(ordinal(place), people, round(100 * people / total), place == (own and own.place))
        for place in range(1, deal.lineup.seats + 1)
        for people in [counts.get(place, 0)]
    ]


def lines_to_share(deal: Deal, day: date, own: Player, days: int) -> list[str]:
    """They name no card and no move."""
    places = range(1, deal.lineup.seats + 1)
    row = "".join("🟨" if place == own.place else "🟦" for place in places)
    in_a_row = ngettext("%(days)d day in a row", "%(days)d days in a row", days) % {"days": days}
    heading = {"lounge": Brand.current.name, "day": date_format(day, "j F")}
    return [
        _("%(lounge)s, the deal of %(day)s") % heading,
        f"{row} {scorelines.mine(own)}",
        *([f"🔥 {in_a_row}"] if days > 1 else []),
        _("Same cards for everyone. Oya, your turn:")
        if deal.is_open
        else _("There is a new deal every day. Oya, your turn:"),
    ]
