"""A night's table, which leads back to the standings."""

from collections.abc import Iterator

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.translation import gettext as _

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
        return Theme(back_label=_("Standings"), back_url=address, presence_topic=night.topic)

    def notes(self, game: Game) -> Iterator[ResultNote]:
        scores = Score.objects.filter(round_game__game=game).exclude(place=None)
        scores = scores.exclude(entrant__user=None)
        counted = scores.exclude(round_game__night__phase=Night.Phase.CANCELLED)
        for score in counted.select_related("entrant", "round_game__night"):
            yield ResultNote(_in_words(score), score.entrant.user_id)

    def buttons(self, game: Game) -> Iterator[ResultButton]:
        if night := _night_of(game.pk):
            labels: dict[str, str] = {
                Night.Phase.OVER: _("See the podium"),
                Night.Phase.CANCELLED: _("Back to the night"),
            }
            label = labels.get(night.phase, _("Back to the standings"))
            yield ResultButton(label, night.get_absolute_url(), primary=True, after=RESULT_SECONDS)


def _night_of(game_id: int | None) -> Night | None:
    return Night.objects.filter(round_games__game=game_id).first() if game_id else None


def _in_words(score: Score) -> str:
    night = score.round_game.night
    if score.round_game.round > night.last_round:
        text = (
            _("You won %(night)s.") if score.place == 1 else _("You came %(place)s in %(night)s.")
        )
        return text % {"place": ordinal(score.place or 0), "night": night.name}
    if not score.sixths:
        return _("No points for the night: you left, or the house made most of your moves.")
    if (earned := points.written(score.sixths)) == "1":
        return _("1 point for the night.")
    return _("%(points)s points for the night.") % {"points": earned}
