"""Turning a game that has ended into points, or into the top places."""

from lounge.nights import attendance, points, standings
from lounge.nights.models import Entrant, Night, RoundGame, Score
from lounge.tables.models import Game
from lounge.tables.values.results import Result


def score_ended(night: Night) -> None:
    """Score each unscored table whose game has ended. Call it inside `changing`."""
    ended = night.round_games.filter(scored=False, game__ended_at__isnull=False)
    for round_game in ended.select_related("game"):
        # A game that everybody left, or that staff closed, has no places.
        if round_game.game.ending == Game.Ending.WON and night.phase != Night.Phase.CANCELLED:
            _score(night, round_game)
        round_game.scored = True
        round_game.save(update_fields=["scored"])


def _score(night: Night, round_game: RoundGame) -> None:
    by_seat = round_game.game.results
    scores = list(round_game.scores.all())
    if round_game.round > night.last_round:
        # A finalist who is no longer in the night takes no place.
        still_in = round_game.scores.filter(entrant__in=attendance.playing(night))
        order = {row.entrant_id: index for index, row in enumerate(standings.read(night))}
        scores = sorted(still_in, key=lambda score: order.get(score.entrant_id, len(order)))
        _place_finalists(scores, [by_seat[score.seat] for score in scores])
    else:
        results = [by_seat[score.seat] for score in scores]
        for score, result, sixths in zip(scores, results, points.award(results), strict=True):
            score.place, score.sixths = points.place_of(result), sixths
            score.won = score.place == 1 and result.finished
            score.left_in_hand = result.points or 0
    for score in scores:
        score.save(update_fields=["place", "sixths", "won", "left_in_hand"])


def _place_finalists(scores: list[Score], results: list[Result]) -> None:
    for place, index in enumerate(points.final_order(results) if results else (), 1):
        scores[index].place = place
        Entrant.objects.filter(pk=scores[index].entrant_id).update(place=place)
