"""A night's table, and what differs from one kind of night to another."""

from __future__ import annotations

from collections.abc import Iterator, Set
from math import ceil
from typing import ClassVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django_stubs_ext import StrPromise

from accounts.models import User
from lounge.lib.languages import Words
from lounge.lib.phrases import ordinal
from lounge.lib.querysets import compiled_once
from lounge.nights import points
from lounge.nights.models import Night, Score
from lounge.tables.kinds import OneGame
from lounge.tables.models import Game
from lounge.tables.values.extras import ResultButton, ResultNote, Theme

RESULT_SECONDS = 8


class NightTable(OneGame):
    key, label = "night", "Whot night"

    def theme(self) -> Theme:
        if (night := _night_of(self.table.game_id)) is None:
            return Theme()
        address = night.get_absolute_url()
        return Theme(
            back_label=gettext_lazy("Standings"), back_url=address, presence_topic=night.topic
        )

    def notes(self, game: Game) -> Iterator[ResultNote]:
        scores = Score.objects.filter(round_game__game=game).exclude(place=None)
        scores = scores.exclude(entrant__user=None)
        counted = scores.exclude(round_game__night__phase=Night.Phase.CANCELLED)
        for score in counted.select_related("entrant", "round_game__night"):
            yield ResultNote(Words(_in_words, score), score.entrant.user_id)

    def buttons(self, game: Game) -> Iterator[ResultButton]:
        if night := _night_of(game.pk):
            labels: dict[str, StrPromise] = {
                Night.Phase.OVER: gettext_lazy("See the podium"),
                Night.Phase.CANCELLED: gettext_lazy("Back to the night"),
            }
            label = labels.get(night.phase, gettext_lazy("Back to the standings"))
            yield ResultButton(label, night.get_absolute_url(), primary=True, after=RESULT_SECONDS)


class NightKind:
    """An ordinary night. A subclass is registered under its `key` when it is imported."""

    key: ClassVar[str] = ""
    """What `Night.kind` stores."""
    table_kind: ClassVar[type[NightTable]] = NightTable
    door: ClassVar[str] = ""
    """The name of the route to which outsiders are sent."""

    def __init_subclass__(cls) -> None:
        KINDS[cls.key] = cls

    def __init__(self, night: Night) -> None:
        self.night = night

    @property
    def people(self) -> Set[int | None] | None:
        """Those whom it is for, who are all invited. With None, it is for anybody with its link."""
        return None

    @property
    def organisers(self) -> Set[int | None]:
        return {self.night.organiser_id}

    @property
    def home(self) -> str:
        """The address to share."""
        return self.night.get_absolute_url()

    @property
    def home_code(self) -> str:
        """What leads there when it is typed in the lounge."""
        return self.night.code

    def gather(self) -> None:
        """Runs before the night looks to see who is there to be seated."""

    def remind(self) -> None:
        """Tell a group's `people` that it starts soon. It runs every few seconds until then."""

    def admits(self, user_id: int | None) -> bool:
        return self.people is None or user_id in self.people

    def may_organise(self, user: User | None) -> bool:
        if user is None:
            return False
        return user.pk in self.organisers or (
            user.is_staff and user.has_perm("nights.change_night")
        )


KINDS = {NightKind.key: NightKind}


def kind_of(night: Night) -> NightKind:
    return KINDS[night.kind](night)


def _night_of(game_id: int | None) -> Night | None:
    return _nights_with.first(game_id) if game_id else None


_nights_with = compiled_once(lambda game_id: Night.objects.filter(round_games__game=game_id))


def _in_words(score: Score) -> str:
    night = score.round_game.night
    if score.round_game.round > night.last_round:
        text = (
            _("You won %(night)s.") if score.place == 1 else _("You came %(place)s in %(night)s.")
        )
        return text % {"place": ordinal(score.place or 0), "night": night.name}
    if not score.sixths:
        return _("No points for the night: you left, or the house made most of your moves.")
    whole = ceil(score.sixths / points.SIXTHS)
    text = ngettext("%(points)s point for the night.", "%(points)s points for the night.", whole)
    return text % {"points": points.shown(score.sixths)}
