"""The regions of a club's page. It takes the same few queries, whatever the club has played."""

import time
from collections import defaultdict
from datetime import date, timedelta
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from django.db.models import Exists, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import columns, zones
from lounge.clubs import finding, months, schedule
from lounge.clubs.models import GAMES_FOR_THE_TITLE, Club, Membership, Total
from lounge.lib.querysets import compiled_once, counted
from lounge.nights.models import Entrant, Night
from lounge.realtime.models import Presence
from lounge.realtime.regions import Screen
from lounge.realtime.templates import Templates, joined
from lounge.solo import scorelines
from lounge.solo.deals import ranking
from lounge.solo.models import Deal
from lounge.tables.models import Player, Seat, Table

FACES_HERE = 12
FACES_IN_THE_TABLE = 40
TABLES_SHOWN = 12
ASKERS_SHOWN = 10
STRUCK_SHOWN = 3
MONTHS_SHOWN = 12
DEAL_ROWS = 20
# A phone that locks itself before the night starts is not there to be seated.
AWAKE_BEFORE = timedelta(minutes=30)

_templates = Templates("clubs/regions", kept=2048)


class Own(NamedTuple):
    """What decides one viewer's yellow button."""

    person_id: int
    table: str = ""
    """The code of the club's table, or its night's, at which they have a seat."""
    night_table: bool = False
    in_night: bool = False
    """Whether a night that they are in has more rounds to deal."""


class Line(NamedTuple):
    """What a row of the month's table shows of a `Total`."""

    person_id: int
    name: str
    avatar: str
    points: str
    signed: str
    games: int
    wins: int
    form: str

    @staticmethod
    def of(total: Total) -> "Line":
        who = total.person_id, total.person.name, total.person.avatar
        return Line(*who, total.points, total.signed, total.games, total.wins, total.form)


@compiled_once
def _outline(club_id: int, month: date, today: date) -> QuerySet[Any, Any]:
    """What takes only a column to say, and which of the other queries would find anything."""
    parts = {
        "size": Subquery(counted(_people(club_id))),
        "month_before": Subquery(months.before(club_id, month)[:1]),
        "todays_deal": Subquery(Deal.objects.filter(day=today).values("pk")),
        "has_seats": Exists(finding.seats(club_id)),
        "has_night": Exists(finding.nights(club_id).unfinished()),
        "has_struck": Exists(months.struck(club_id, month)),
    }
    return Club.objects.filter(pk=club_id).annotate(**parts).values_list(*parts, named=True)


@compiled_once
def _seats(club_id: int) -> QuerySet[Seat]:
    seats = finding.seats(club_id).select_related("table__game", "user")
    return seats.defer(*columns.unshown("user")).order_by("table", "number")


@compiled_once
def _here(club_id: int, topic: str) -> QuerySet[Membership]:
    here = _people(club_id).filter(user__in=Presence.objects.at(topic).values("user"))
    return here.select_related("user").defer(*columns.unshown("user")).order_by("pk")


@compiled_once
def _next_night(club_id: int) -> QuerySet[Night]:
    return finding.nights(club_id).unfinished().order_by("starts_at")[:1]


@compiled_once
def _ranked(club_id: int, deal_id: int) -> QuerySet[Player]:
    people: Any = _people(club_id).values("user")
    return ranking.ranked(deal_id, people)


def _people(club_id: int) -> QuerySet[Membership]:
    return Membership.objects.filter(club=club_id).inside()


class Screens:
    """The club at one moment, read once for any number of its people."""

    def __init__(self, club: Club, origin: str, earlier: "Screens | None" = None) -> None:
        """`earlier` lends its month's table, so the club must not have changed since."""
        self._club, self._origin = club, origin
        self._month = club.this_month
        if earlier and earlier._month == self._month:
            self._months = earlier._months
        self._outline = outline = _outline(club.pk, self._month, timezone.localdate())[0]
        self._seats = _seats(club.pk) if outline.has_seats else []
        self._here, self._size = _here(club.pk, club.topic), outline.size
        self._night = _next_night.first(club.pk) if outline.has_night else None

    def of(self, person: Membership) -> Screen:
        club, night = self._club, self._night
        seat = next((one for one in self._seats if one.user_id == person.user_id), None)
        table = seat.table.code if seat and (seat.ready or seat.table.in_play) else ""
        night_table = self._at_the_night.get(person.user_id)
        open_night = night.code if night and night.is_running and night.takes_players else ""
        in_night = bool(open_night) and night_table is not None
        own = Own(person.pk, night_table or table, bool(night_table), in_night)
        values = {
            "own": own,
            "code": club.code,
            "night": open_night,
            "night_is_near": bool(night and schedule.is_near(night)),
            "is_alone": all(one == person for one in self._here),
            "is_only": self._size == 1,
            "has_called": club.has_just_called,
            "name": club.name,
            "link": self._origin + club.get_absolute_url(),
        }
        answers = club.approves and person.organises
        regions = {
            "night": _templates.fragment("night", code=club.code, organises=person.organises),
            "own": _templates.fragment("own", **values),
            "deal": self._deal_for(person),
            "askers": self._askers if answers else _templates.fragment("askers"),
        }
        return Screen(regions | self._shared)

    def fixed_parts(self, person: Membership) -> dict[str, Any]:
        """What is outside the regions, and so is read only as the page loads."""
        starts_at = self._night.starts_at if self._night else None
        return {
            "now": round(time.time() * 1000),
            "has_seat": any(seat.user_id == person.user_id for seat in self._seats),
            "night_is_soon": bool(starts_at and starts_at < timezone.now() + AWAKE_BEFORE),
            "table": self._club.new_table(),
            "city": zones.city(self._club.tzinfo),
            "games_needed": GAMES_FOR_THE_TITLE,
        }

    @cached_property
    def _shared(self) -> dict[str, str]:
        club, render = self._club, _templates.render
        parties: dict[Table, list[str]] = defaultdict(list)
        for seat in self._seats:
            parties[seat.table].append(seat.user.name)
        tables = sorted(parties.items(), key=lambda one: one[0].in_play)[:TABLES_SHOWN]
        here = {"faces": self._here[:FACES_HERE], "count": len(self._here), "size": self._size}
        night = {"night": render("night", code=club.code, night=self._night)} if self._night else {}
        return night | {
            "here": render("here", **here),
            "tables": render("tables", tables=tables),
            "invite": self._invite(),
            **self._months,
        }

    @cached_property
    def _months(self) -> dict[str, str]:
        club, before = self._club, self._outline.month_before
        month = month_values(club, self._month, self._origin, has_struck=self._outline.has_struck)
        titles = months.titles(club)[:MONTHS_SHOWN] if before else None
        return {
            "month": _templates.render("month", **month, before=before),
            "honours": _templates.render("honours", club=club, titles=titles),
        }

    def _deal_for(self, person: Membership) -> str:
        """Only someone who has played today's deal sees how the others did."""
        players = self._todays_players
        if (own := players.get(person.user_id)) is None:
            return _templates.fragment("deal", finished=len(players))
        shown = dict.fromkeys([*islice(players.values(), DEAL_ROWS), own])
        return _templates.render("deal", rows=[(one, scorelines.theirs(one)) for one in shown])

    @cached_property
    def _todays_players(self) -> dict[int | None, Player]:
        if (deal_id := self._outline.todays_deal) is None:
            return {}
        return {player.user_id: player for player in _ranked(self._club.pk, deal_id)}

    def _invite(self) -> str:
        club, is_only = self._club, self._size == 1
        text = _("Join %(club)s, our Whot club. It takes only your name") % {"club": club.name}
        path = club.get_absolute_url()
        return _templates.fragment(
            "invite", origin=self._origin, path=path, invitation=text, is_only=is_only
        )

    @cached_property
    def _askers(self) -> str:
        askers = self._club.people.asking().select_related("user").order_by("joined_at")
        return _templates.render("askers", club=self._club, askers=askers[:ASKERS_SHOWN])

    @cached_property
    def _at_the_night(self) -> dict[int | None, str]:
        """Those who are in a night that is on, each with the code of any table that they are at."""
        if (night := self._night) is None or not night.is_running:
            return {}
        entrants = night.entrants.filter(status=Entrant.Status.IN).values_list("user", flat=True)
        games = night.round_games.filter(round=night.round).values("game")
        seats = Seat.objects.live().filter(table__game__in=games).values_list("user", "table__code")
        return {**dict.fromkeys(entrants, ""), **dict(seats)}


def month_values(
    club: Club, month: date, origin: str, own_id: int = 0, *, has_struck: bool = True
) -> dict[str, Any]:
    rows = months.table(club, month)
    leaders, is_over = months.leaders(rows), month < club.this_month
    lines = (
        _templates.fragment(
            "month_row",
            code=club.code,
            place=place,
            total=Line.of(total),
            has_face=number < FACES_IN_THE_TABLE,
            leads=total in leaders,
            is_over=is_over,
            is_own=total.person_id == own_id,
        )
        for number, (place, total) in enumerate(rows)
    )
    return {
        "club": club,
        "month": month,
        "rows": rows,
        "lines": joined(lines),
        "is_over": is_over,
        "leaders": leaders,
        "games_needed": GAMES_FOR_THE_TITLE,
        "struck": months.struck(club.pk, month)[:STRUCK_SHOWN] if has_struck else (),
        "text": months.as_text(club, month, rows, origin + club.get_absolute_url()),
    }
