"""A night as everybody may see it, read once for any number of viewers."""

from collections import defaultdict
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.template.defaultfilters import pluralize
from django.utils import timezone

from lounge.lib.phrases import listed
from lounge.nights import attendance, standings
from lounge.nights.models import Night, Score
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
    until: datetime | None = None
    """The time that completes the sentence in `detail`."""


class Summary:
    def __init__(self, night: Night, *, settled_only: bool = False) -> None:
        """With `settled_only`, a round counts once all its tables have finished."""
        self.night = night
        self.is_behind = settled_only and night.phase == Phase.PLAYING and not night.in_final
        self.rows = standings.read(night, night.round - 1 if self.is_behind else None)
        self.here = (
            set() if night.ended_at else {*attendance.present(night).values_list("pk", flat=True)}
        )
        round_games = night.round_games.filter(round=night.round).order_by("number")
        columns = ("number", "game__table__code", "game__ended_at")
        self.tables = [TableLine(*one) for one in round_games.values_list(*columns)]
        scores = Score.objects.filter(round_game__night=night, round_game__round=night.round)
        self.seated = {
            entrant_id: Seated._make(rest)
            for entrant_id, *rest in scores.values_list(
                "entrant", "round_game__number", "place", "sixths", "won"
            )
        }

    @cached_property
    def parties(self) -> dict[int, list[str]]:
        """Who is at each table of the latest round."""
        parties = defaultdict(list)
        for row in self.rows:
            if seated := self.seated.get(row.entrant_id):
                parties[seated.number].append(row.name)
        return parties

    @property
    def in_play(self) -> list[TableLine]:
        return [] if self.night.ended_at else [one for one in self.tables if not one.ended_at]

    @property
    def winners(self) -> str:
        """Without a final, more than one may be first."""
        return listed([row.name for row in self.honoured if row.place == 1])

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
        coming = (
            "The final" if night.final_is_next else f"Round {night.round + 1} of {night.last_round}"
        )
        if night.phase == Phase.CANCELLED:
            return Headline("Cancelled")
        if night.phase == Phase.OVER:
            return Headline("The night is over")
        if night.in_final:
            return Headline("The final", "The worst hand goes out at each deal")
        if night.phase == Phase.PLAYING:
            count = len(self.in_play)
            playing = f"{count} table{pluralize(count)} playing"
            title = f"Round {night.round} of {night.last_round}"
            return Headline(title, playing + (", then a pause" if night.paused else ""))
        may_play = {row.entrant_id for row in self.rows if row.place or not night.final_is_next}
        if night.due_at and night.due_at <= timezone.now() and len(self.here & may_play) < 2:
            return Headline(coming, "Waiting for two players to be here")
        if night.paused:
            return Headline("Paused", f"{coming} starts, at the latest,", night.due_at)
        if night.due_at:
            return Headline(coming if night.round else "Not started yet", "Starts", night.due_at)
        return Headline("Not started yet", "Starts when the organiser says")
