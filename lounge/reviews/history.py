"""A person's scores over time. Games that have none yet are scored as their profile is read."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from itertools import accumulate
from typing import Any, NamedTuple

from django.db.models import F, QuerySet
from django.http import HttpRequest

from lounge.lib.errors import TooManyError
from lounge.lib.querysets import Ago, compiled_once
from lounge.lib.result_cache import ResultCache
from lounge.reviews.models import Score
from lounge.reviews.reviewing import review_of, score_of, store
from lounge.tables.games import log
from lounge.tables.models import Player
from whot import WhotError, house

logger = logging.getLogger(__name__)

GAMES = 50
# One game's score swings widely, so the chart follows the average of this many.
SMOOTHED_OVER = 5
# One page scores the newest games that fit in this many of the person's turns, and at least one.
TURNS_A_PAGE = 300

SCORING = ResultCache[list[Score]]("scores", a_minute=10, max_size=100)


class History(NamedTuple):
    average: int | None
    points: list[tuple[datetime, int]]
    """Oldest first."""
    waiting: int
    """Games still to be scored."""


class _Mark(NamedTuple):
    value: int | None
    choices: int


def history(request: HttpRequest, user_id: int) -> History:
    plays = _latest(user_id)
    marks = {play.pk: _Mark(play.value, play.choices) for play in plays if play.edition is not None}
    missing = [play.pk for play in plays if play.pk not in marks]
    # An earlier master's score is shown until its turn comes to be given again.
    if unscored := missing or [play.pk for play in plays if play.edition != house.EDITION]:
        # If scoring is refused for now, show the scores that are already stored.
        with suppress(TooManyError):
            given = _score_newest(request, _with_games(unscored))
            marks |= {score.pk: _Mark(score.value, score.choices) for score in given}
    scored = [play for play in reversed(plays) if play.pk in marks and marks[play.pk].choices]
    run = [marks[play.pk] for play in scored]
    points = [
        (play.game__dealt_at, _average(run[max(0, end - SMOOTHED_OVER) : end]))
        for end, play in enumerate(scored, 1)
    ]
    return History(_average(run) if run else None, points, len(plays) - len(marks))


@compiled_once
def _latest(user_id: int) -> QuerySet[Any, Any]:
    finished = Player.objects.filter(user=user_id, own_moves__gt=0, game__ended_at__isnull=False)
    plays = finished.exclude(game__sealed_until__gt=Ago()).order_by("-game_id")
    plays = plays.annotate(
        value=F("score__value"), choices=F("score__choices"), edition=F("score__house_edition")
    )
    return plays.values_list("pk", "game__dealt_at", "value", "choices", "edition", named=True)[
        :GAMES
    ]


@compiled_once
def _with_games(player_ids: list[int]) -> QuerySet[Player]:
    return Player.objects.filter(pk__in=player_ids).select_related("game").order_by("-game_id")


def _average(scores: Sequence[_Mark]) -> int:
    """Each game is weighted by its number of choices."""
    total = sum((score.value or 0) * score.choices for score in scores)
    return round(total / sum(score.choices for score in scores))


def _score_newest(request: HttpRequest, unscored: list[Player]) -> list[Score]:
    totals = accumulate(play.turn_moves for play in unscored)
    within_limit = sum(turns <= TURNS_A_PAGE for turns in totals)
    plays = unscored[: within_limit or 1]
    key = tuple((play.game.key, play.seat) for play in plays)
    scores = SCORING.get(request, key, lambda: _score(plays))
    return store(scores)


def _score(plays: list[Player]) -> list[Score]:
    game_ids = [play.game_id for play in plays]
    logs, players, scores = log.read_all([play.game for play in plays]), defaultdict(list), []
    for player in Player.objects.filter(game__in=game_ids):
        players[player.game_id].append(player)
    for play in plays:
        try:
            made = review_of(play.game, players[play.game_id], play.seat, logs[play.game_id])
        except WhotError:
            logger.exception("Game %s could not be reviewed", play.game_id)
            scores.append(Score(player=play, value=None, choices=0))
        else:
            scores.append(score_of(play, made))
    return scores
