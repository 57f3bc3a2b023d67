"""A person's scores over time. Games that have none yet are scored as their profile is read."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from itertools import accumulate
from typing import NamedTuple

from django.http import HttpRequest
from django.utils import timezone

from lounge.lib.errors import TooManyError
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


def history(request: HttpRequest, user_id: int) -> History:
    finished = Player.objects.filter(user=user_id, own_moves__gt=0, game__ended_at__isnull=False)
    unsealed = finished.exclude(game__sealed_until__gt=timezone.now())
    plays = list(unsealed.select_related("game", "score").order_by("-game_id")[:GAMES])
    scores = {play.pk: play.score for play in plays if hasattr(play, "score")}
    missing = [play for play in plays if play.pk not in scores]
    # An earlier master's score is shown until its turn comes to be given again.
    if unscored := missing or [one for one in plays if one.score.house_edition != house.EDITION]:
        # If scoring is refused for now, show the scores that are already stored.
        with suppress(TooManyError):
            scores |= {score.pk: score for score in _score_newest(request, unscored)}
    scored = [play for play in reversed(plays) if play.pk in scores and scores[play.pk].choices]
    run = [scores[play.pk] for play in scored]
    points = [
        (play.game.dealt_at, _average(run[max(0, end - SMOOTHED_OVER) : end]))
        for end, play in enumerate(scored, 1)
    ]
    return History(_average(run) if run else None, points, len(plays) - len(scores))


def _average(scores: Sequence[Score]) -> int:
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
