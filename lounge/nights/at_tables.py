"""What a night adds to its tables: the way back, and a word on the result."""

from __future__ import annotations

from collections.abc import Iterator

from lounge.nights import points
from lounge.nights.models import Night, Score
from lounge.nights.templatetags.nights import ordinal
from lounge.tables.hooks import Note, Onward, Theme
from lounge.tables.models import Game, Table

RESULT_SECONDS = 8


def theme(table: Table) -> Theme | None:
    if night := table.arranged and _night_of(table.game_id):
        return Theme(place="Standings", place_url=night.get_absolute_url(), listed_in=night.topic)
    return None


def onward(game: Game) -> Iterator[Onward]:
    if night := _night_of(game.pk):
        label = "See the podium" if night.stage == Night.Stage.OVER else "Back to the standings"
        yield Onward(label, night.get_absolute_url(), primary=True, after=RESULT_SECONDS)


def _night_of(game_id: int | None) -> Night | None:
    return Night.objects.filter(fixtures__game=game_id).first() if game_id else None


def notes(game: Game) -> Iterator[Note]:
    if not game.table.arranged:
        return
    scores = (
        Score.objects.filter(fixture__game=game).exclude(place=None).exclude(entrant__user=None)
    )
    counted = scores.exclude(fixture__night__stage=Night.Stage.CANCELLED)
    for score in counted.select_related("entrant", "fixture__night"):
        night = score.fixture.night
        if score.fixture.round > night.last_round:
            finish = "won" if score.place == 1 else f"came {ordinal(score.place or 0)} in"
            text = f"You {finish} {night.name}."
        elif score.sixths:
            earned = points.written(score.sixths)
            text = f"{earned} point{'' if earned == '1' else 's'} for the night."
        else:
            text = "No points for the night: you left, or the house made most of your moves."
        yield Note(text, score.entrant.user_id)
