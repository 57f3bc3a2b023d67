"""A night as everybody may see it, read once for any number of viewers."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from accounts.templatetags.zones import countdown
from lounge.lib.phrases import listed
from lounge.lib.querysets import compiled_once
from lounge.nights import attendance, standings
from lounge.nights.models import Night, RoundGame
from lounge.nights.standings import Row

Phase = Night.Phase
PODIUM = 3


class TableLine(NamedTuple):
    number: int
    code: str
    ended_at: datetime | None


class Seated(NamedTuple):
    """An entrant's part in the latest round."""

    number: int
    place: int | None
    sixths: int
    won: bool


class Headline(NamedTuple):
    title: str
    detail: str = ""


class Summary:
    def __init__(self, night: Night, *, settled_only: bool = False) -> None:
        """With `settled_only`, a round counts once all its tables have finished."""
        self.night = night
        self.is_behind = settled_only and night.phase == Phase.PLAYING and not night.in_final
        self.rows = standings.read(night, night.round - 1 if self.is_behind else None)
        self.here = set() if night.ended_at else attendance.present_ids(night)
        tables: dict[int, TableLine] = {}
        self.seated: dict[int, Seated] = {}
        for number, code, ended_at, entrant_id, *score in _round(night.pk, night.round):
            if number not in tables:
                tables[number] = TableLine(number, code, ended_at)
            if entrant_id:
                self.seated[entrant_id] = Seated(number, *score)
        self.tables = list(tables.values())

    @cached_property
    def parties(self) -> dict[int, list[str]]:
        """Who is at each table of the latest round."""
        parties = defaultdict(list)
        for row in self.rows:
            if seated := self.seated.get(row.entrant_id):
                parties[seated.number].append(str(row.name))
        return parties

    @property
    def in_play(self) -> list[TableLine]:
        return [] if self.night.ended_at else [one for one in self.tables if not one.ended_at]

    @property
    def winners(self) -> str:
        """Who won, in a sentence. Without a final, more than one may be first."""
        return won([row.name for row in self.honoured if row.place == 1])

    @property
    def podium(self) -> list[Row]:
        return self.honoured[:PODIUM]

    @cached_property
    def honoured(self) -> list[Row]:
        """Everybody who earned one of the top places. Empty if nobody won anything."""
        night, rows = self.night, self.rows
        if night.phase != Phase.OVER or not night.entrants.filter(place=1).exists():
            return []
        return [
            row for row in rows if 0 < row.place <= PODIUM and (row.total.sixths or row.finalist)
        ]

    @property
    def headline(self) -> Headline:
        night = self.night
        coming = _("The final") if night.final_is_next else _round_name(night.round + 1, night)
        if night.phase == Phase.CANCELLED:
            return Headline(pgettext("a night", "Cancelled"))
        if night.phase == Phase.OVER:
            return Headline(_("The night is over"))
        if night.in_final:
            return Headline(_("The final"), _("The worst hand goes out at each deal"))
        if night.phase == Phase.PLAYING:
            count = len(self.in_play)
            if night.paused:
                playing = ngettext(
                    "%(count)s table playing, then a pause",
                    "%(count)s tables playing, then a pause",
                    count,
                ) % {"count": count}
            else:
                playing = ngettext("%(count)s table playing", "%(count)s tables playing", count) % {
                    "count": count
                }
            return Headline(_round_name(night.round, night), playing)
        may_play = {row.entrant_id for row in self.rows if row.place or not night.final_is_next}
        if night.due_at and night.due_at <= timezone.now() and len(self.here & may_play) < 2:
            return Headline(coming, _("Waiting for two players to be here"))
        if night.due_at is None:
            title = _("Paused") if night.paused else _("Not started yet")
            return Headline(title, _("Starts when the organiser says"))
        if night.paused:
            later = _("{round} starts, at the latest, on {time}").replace("{round}", coming)
            soon = _("{round} starts, at the latest, in {time}").replace("{round}", coming)
            return Headline(_("Paused"), countdown(night.due_at, later, soon))
        title = coming if night.round else _("Not started yet")
        return Headline(title, countdown(night.due_at))


@compiled_once
def _round(night_id: int, number: int) -> QuerySet[RoundGame, Any]:
    """A row for each person at each of a round's tables."""
    games = RoundGame.objects.filter(night=night_id, round=number).order_by("number")
    return games.values_list(
        *("number", "game__table__code", "game__ended_at"),
        *("scores__entrant", "scores__place", "scores__sixths", "scores__won"),
    )


def won(names: Sequence[object]) -> str:
    return ngettext("%(names)s won!", "%(names)s won!", len(names)) % {"names": listed(names)}


def _round_name(number: int, night: Night) -> str:
    return _("Round %(round)s of %(rounds)s") % {"round": number, "rounds": night.last_round}
