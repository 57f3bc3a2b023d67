"""Streaks, how everyone did, and the lines to share. Nobody is named or ranked."""

from collections.abc import Set
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Count, QuerySet
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.translation import gettext as _

from accounts.models import User
from lounge.lib.brand.models import Brand
from lounge.solo.dealing import SEAT, result_of
from lounge.solo.models import DailyGame
from lounge.tables.models import Game, Player
from lounge.tables.values.results import Result

DAY = timedelta(days=1)
# Today's deal seats four at most.
PLACES = {1: "1st", 2: "2nd", 3: "3rd", 4: "4th"}


class Share(NamedTuple):
    """The people who finished in one place."""

    place: str
    people: int
    percent: int
    mine: bool


class Day(NamedTuple):
    """One of a person's last seven days."""

    date: date
    played: bool
    place: str
    """Empty unless they finished."""
    replay_key: str
    """Empty until the day and the game have both ended."""


def days_played(user: User) -> set[date]:
    return set(DailyGame.objects.filter(user=user).values_list("deal", flat=True))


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
        played = DailyGame.objects.filter(user=user, deal__gte=days[0])
        day_of = dict(played.values_list("game", "deal"))
        for player in Player.objects.filter(game__in=day_of, seat=SEAT).select_related("game"):
            game, day = player.game, day_of[player.game_id]
            key = game.key if game.ended_at and not game.sealed else ""
            found[day] = Day(day, True, PLACES.get(player.place or 0, ""), key)
    return [found.get(day) or Day(day, False, "", "") for day in days]


def finishers(day: date) -> QuerySet[Player]:
    games = DailyGame.objects.filter(deal=day).values("game")
    return Player.objects.filter(game__in=games, seat=SEAT, place__isnull=False)


def everyone_else(day: date, game: Game, seats: int) -> list[Share]:
    """Empty if nobody else has finished."""
    others = finishers(day).exclude(game=game).order_by()
    counts = dict(others.values_list("place").annotate(Count("pk")))
    if not (total := sum(counts.values())):
        return []
    return [
        Share(PLACES[place], people, round(100 * people / total), place == result_of(game).place)
        for place in range(1, seats + 1)
        for people in [counts.get(place, 0)]
    ]


def outcome(own: Result, seats: int) -> str:
    """It follows "You" or "I"."""
    if own.place is None:
        return "did not finish"
    if not own.won:
        return f"came {PLACES[own.place]} of {seats}"
    return f"won in {own.turn_moves} move{pluralize(own.turn_moves)}"


def lines_to_share(day: date, own: Result, seats: int, days: int) -> list[str]:
    """They name no card and no move."""
    row = "".join("🟨" if place == own.place else "🟦" for place in range(1, seats + 1))
    aid = f", with {own.hints} hint{pluralize(own.hints)}" if own.hints else ""
    heading = {"lounge": Brand.current.name, "day": format_date(day, "j F")}
    return [
        _("%(lounge)s, the deal of %(day)s") % heading,
        f"{row} I {outcome(own, seats)}{aid}",
        *([f"🔥 {days} days in a row"] if days > 1 else []),
        "Same cards for everyone. Oya, your turn:",
    ]
