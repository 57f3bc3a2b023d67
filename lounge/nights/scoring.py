"""Turning a game that has ended into points, or into the top places."""

from __future__ import annotations

from lounge.nights import attendance, points, standings
from lounge.nights.models import Entrant, Fixture, Night, Score
from lounge.nights.points import Finish
from lounge.tables.models import Game, Player


def score_ended(night: Night) -> None:
    """Score each table of a night that is `changing` whose game has ended since it last was."""
    ended = night.fixtures.filter(scored=False, game__ended_at__isnull=False)
    for fixture in ended.select_related("game"):
        # A game that everybody left, or that staff closed, has no places.
        if fixture.game.ending == Game.Ending.WON and night.stage != Night.Stage.CANCELLED:
            _score(night, fixture)
        fixture.scored = True
        fixture.save(update_fields=["scored"])


def _score(night: Night, fixture: Fixture) -> None:
    players = {player.seat: player for player in Player.objects.filter(game=fixture.game_id)}
    scores = list(fixture.scores.all())
    if fixture.round > night.last_round:
        # A finalist who is no longer in the night takes no place.
        still_in = fixture.scores.filter(entrant__in=attendance.playing(night))
        order = {row.entrant_id: index for index, row in enumerate(standings.read(night))}
        scores = sorted(still_in, key=lambda score: order.get(score.entrant_id, len(order)))
        _place_finalists(scores, [_finish(players[score.seat]) for score in scores])
    else:
        finishes = [_finish(players[score.seat]) for score in scores]
        for score, finish, sixths in zip(scores, finishes, points.award(finishes), strict=True):
            score.place, score.sixths = finish.place, sixths
            score.won = finish.place == 1 and not finish.forfeits
            score.left_in_hand = players[score.seat].points or 0
    for score in scores:
        score.save(update_fields=["place", "sixths", "won", "left_in_hand"])


def _place_finalists(scores: list[Score], finishes: list[Finish]) -> None:
    for place, index in enumerate(points.final_order(finishes) if finishes else (), 1):
        scores[index].place = place
        Entrant.objects.filter(pk=scores[index].entrant_id).update(place=place)


def _finish(player: Player) -> Finish:
    # Cards that won after their player had left are given no place.
    return Finish(player.place or 1, player.left, player.own_moves, player.turn_moves)
