"""The regions of a night's page, for each of its viewers."""

from collections.abc import Collection
from functools import cached_property
from math import ceil
from typing import Any, NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import zones
from accounts.models import User
from lounge.lib.phrases import ordinal
from lounge.lib.querysets import compiled_once, counted
from lounge.nights import attendance, calendars, points
from lounge.nights.kinds import kind_of
from lounge.nights.models import MOST_PLAYERS, Entrant, Night
from lounge.nights.screens.summary import Phase, Summary
from lounge.realtime.regions import Screen
from lounge.realtime.templates import Templates
from lounge.tables.models import Seat

# Above this many players, sending the standings after every table would cost a phone too much.
SMALL_NIGHT = 32
# The standings come in parts, so that an arrival resends only the last.
ROWS_IN_A_PART = 50

_templates = Templates("nights/regions", kept=2048)
_long_templates = Templates("nights/regions", kept=64)


class Own(NamedTuple):
    """One viewer's own part in the night."""

    status: str = ""
    """An Entrant.Status, or "" if they have not joined."""
    may_join: bool = False
    needs_name: bool = False
    table: str = ""
    """The code of the night's table at which they are playing."""
    elsewhere: str = ""
    """The code of another table, which keeps them from being seated."""
    costs_rating: bool = False
    """Whether leaving that table would."""
    entrant_id: int = 0
    place: int = 0
    points: str = ""
    whole_points: int = 0
    """Rounded up, to choose between the singular and the plural."""
    last_place: int = 0
    last_points: str = ""
    missed_round: bool = False
    has_sat: bool = False
    out: bool = False


class Common(NamedTuple):
    """What a night's page holds, whoever reads it."""

    is_small: bool
    summary: Summary

    @staticmethod
    def read(night: Night) -> "Common":
        is_small = _count_entrants(night.pk)[0] <= SMALL_NIGHT
        return Common(is_small, Summary(night, settled_only=not is_small))

    def marks_absent(self, user_id: int | None) -> bool:
        rows, here = self.summary.rows, self.summary.here
        return any(row.user_id == user_id and row.entrant_id not in here for row in rows)


@compiled_once
def _viewers(night_id: int, user_ids: list[int]) -> QuerySet[Any]:
    """Each with their `status` in the night, and the code of the `table` of their live seat."""
    seats = Seat.objects.live().filter(user=OuterRef("pk"))
    entries = Entrant.objects.filter(night=night_id, user=OuterRef("pk"))
    return User.objects.filter(pk__in=user_ids).annotate(
        table=Subquery(seats.values("table__code")), status=Subquery(entries.values("status"))
    )


_count_entrants = compiled_once(lambda night_id: counted(Entrant.objects.filter(night=night_id)))


class Screens:
    """These viewers' screens at one moment, in the same few queries for any number of them."""

    def __init__(
        self, night: Night, common: Common, origin: str, user_ids: Collection[int | None]
    ) -> None:
        self._is_small, self._summary = common
        self._night, self._origin, self._kind = night, origin, kind_of(night)
        self._following = Night.objects.filter(follows=night).first() if night.ended_at else None
        self._rows = {row.user_id: row for row in self._summary.rows}
        self._own_tables = {table.code for table in self._summary.tables}
        known = [user_id for user_id in user_ids if user_id]
        self._users = {user.pk: user for user in _viewers(night.pk, known)}
        self._statuses = {pk: user.status for pk, user in self._users.items() if user.status}
        self._seats = {pk: user.table for pk, user in self._users.items() if user.table}
        self._in_rated_games: set[int] = set()
        if set(self._seats.values()) - self._own_tables:
            rated = Seat.objects.live().filter(user__in=known).in_rated_games()
            self._in_rated_games = set(rated.values_list("user", flat=True))

    def is_in(self, user_id: int | None) -> bool:
        return self._statuses.get(user_id or 0) == Entrant.Status.IN

    def of(self, user_id: int | None) -> Screen:
        night, user = self._night, self._users.get(user_id)
        own, organises = self._own(user), self._kind.may_organise(user)
        phase = {
            "code": night.code,
            "phase": night.phase,
            "final": night.in_final,
            "more_to_deal": night.has_more_to_deal,
        }
        # An organiser's next step is to share the link, until there are people to start with.
        is_ready = len(self._summary.here) > 1 and night.due_at is None
        controls = {
            "round": night.round,
            "paused": night.paused,
            "is_ready": is_ready and not own.elsewhere,
            "starts_at": night.starts_at,
            # A group sets its next night on its own page, where its people are told.
            "may_repeat": self._following is None and not night.kind,
            "is_own": user_id == night.organiser_id,
        }
        recruits = organises and night.phase == Phase.WAITING
        regions = {
            "own": _templates.fragment(
                "own",
                own=own,
                organises=organises,
                is_over=bool(night.ended_at),
                final_is_next=night.final_is_next,
                finalists=len(self._summary.seated) if night.in_final else 0,
                **phase,
            ),
            "controls": _templates.fragment("controls", **(phase | controls if organises else {})),
            "share": _templates.fragment(
                "share",
                **self._sharing,
                unfolded=recruits or bool(night.ended_at),
                is_next_step=bool(night.ended_at) or (recruits and not (is_ready or own.elsewhere)),
            ),
        }
        return Screen(regions | self._shared)

    @cached_property
    def _shared(self) -> dict[str, str]:
        night, summary = self._night, self._summary
        with_names = self._is_small or night.in_final
        tables = tuple(
            (table, tuple(summary.parties[table.number]) if with_names else ())
            for table in summary.in_play
        )
        has_final = night.in_final or (night.has_final and not night.ended_at)
        return {
            "plan": _templates.fragment(
                "plan",
                rounds=min(night.round, night.last_round) if night.ended_at else night.last_round,
                has_final=has_final,
                minutes=0 if night.ended_at or night.cut_to else calendars.minutes(night),
            ),
            "decider": _templates.fragment("decider", has_final=has_final),
            "now": _templates.render(
                "now",
                night=night,
                headline=summary.headline,
                podium=summary.podium,
                winners=summary.winners,
                following=self._following,
            ),
            "tables": _long_templates.fragment("tables", tables=tables, final=night.in_final),
            "count": _templates.fragment(
                "count",
                players=len(summary.rows),
                here=None if night.ended_at else len(summary.here),
                begun=bool(night.round),
                after=night.round - 1 if summary.is_behind else None,
            ),
        } | self._standings()

    def _standings(self) -> dict[str, str]:
        night, summary = self._night, self._summary
        has_places = any(row.place for row in summary.rows)
        marks_absence = self._is_small and not night.ended_at
        lines = tuple(
            (row, marks_absence and row.entrant_id not in summary.here) for row in summary.rows
        )
        starts = range(0, MOST_PLAYERS, ROWS_IN_A_PART)
        ends = [*starts[1:], None]
        return {
            f"rows{part}": _long_templates.fragment(
                "rows", part=part, lines=lines[start:end], has_places=has_places
            )
            for part, (start, end) in enumerate(zip(starts, ends, strict=True))
        }

    @cached_property
    def _sharing(self) -> dict[str, str | bool]:
        night, podium = self._night, self._summary.honoured
        path = night.get_absolute_url() if podium else self._kind.home
        if podium:
            places = [
                _("%(place)s: %(name)s") % {"place": ordinal(row.place), "name": row.name}
                for row in podium
            ]
            players = sum(bool(row.total.games) for row in self._summary.rows)
            heading = ngettext(
                "%(night)s, a Whot night with %(players)s player",
                "%(night)s, a Whot night with %(players)s players",
                players,
            ) % {"night": night.name, "players": players}
            words = "\n".join([heading, *places, _("The standings")])
        elif night.takes_players:
            if night.starts_at and night.phase == Phase.WAITING:
                words = _("Come and play Whot: %(night)s, %(time)s. Join with just your name") % {
                    "night": night.name,
                    "time": zones.for_sharing(night.starts_at, night.tzinfo),
                }
            else:
                words = _("Come and play Whot: %(night)s. Join with just your name") % {
                    "night": night.name
                }
        else:
            return {}
        return {
            "code": night.code,
            "phase": night.phase,
            "path": path,
            "origin": self._origin,
            "invitation": words,
            "is_over": bool(podium),
            "has_date": night.phase == Phase.WAITING and night.starts_at is not None,
        }

    def _own(self, user: User | None) -> Own:
        night = self._night
        if user is None:
            return Own(may_join=night.takes_players, needs_name=True)
        status, row = self._statuses.get(user.pk, ""), self._rows.get(user.pk)
        seat = self._seats.get(user.pk, "") if status == Entrant.Status.IN else ""
        is_open = night.takes_players or bool(row and not night.ended_at and not night.in_final)
        own = Own(
            status,
            may_join=is_open and status in ("", Entrant.Status.WITHDRAWN),
            needs_name=user.is_nameless,
            table=seat if seat in self._own_tables else "",
            elsewhere=seat if seat not in self._own_tables and attendance.is_near(night) else "",
            costs_rating=user.pk in self._in_rated_games,
        )
        if row is None:
            return own
        seated = self._summary.seated.get(row.entrant_id)
        has_sat = bool(seated or row.total.games)
        own = own._replace(entrant_id=row.entrant_id, missed_round=not seated, has_sat=has_sat)
        if seated and seated.place and not night.in_final:
            own = own._replace(last_place=seated.place, last_points=points.shown(seated.sixths))
        if row.total.games and night.phase != Phase.CANCELLED:
            whole = ceil(row.total.sixths / points.SIXTHS)
            own = own._replace(
                place=row.place, points=row.shown_points, whole_points=whole, out=row.out
            )
        return own
