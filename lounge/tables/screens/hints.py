"""What the master would do in a person's place."""

from __future__ import annotations

from functools import partial

from django.db.models import F
from django.http import HttpRequest

from lounge.lib.result_cache import ResultCache
from lounge.rulesets.shapes import worded
from lounge.tables.models import Player
from lounge.tables.screens import Scene
from whot.review import Hint, hint

HINTS = ResultCache[Hint]("hints", a_minute=60, max_size=3_000)


def give(request: HttpRequest, scene: Scene) -> Hint:
    """A refusal is a hint with no move."""
    seat, state, game = scene.seat_of(request.user.pk), scene.state, scene.table.game
    if state is None or game is None or seat is None or state.ending:
        return Hint("Hints are for someone in a game")
    if game.rated:
        return Hint("Hints are off in a rated game")
    if sum(person is not None for person in state.people) > 1:
        return Hint("Hints are only for games against the house")
    view, local = state.game.view(seat), scene.table.says_local_words(request.user.pk)

    def make() -> Hint:
        made = hint(view, game.names, partial(worded, local=local))
        # Counted here, so that asking again in the same position is not another hint.
        if made.move:
            Player.objects.filter(game=game.id, seat=seat).update(hints=F("hints") + 1)
        return made

    return HINTS.get(request, (game.key, state.step, seat, view.legal_moves, local), make)
