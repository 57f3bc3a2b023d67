"""What the master would do in a person's place."""

from __future__ import annotations

from functools import partial

from django.http import HttpRequest

from accounts.costly import Costly
from lounge.rulesets.shapes import worded
from lounge.tables.screens import Scene
from whot.review import Hint, hint

HINTS = Costly[Hint]("hints", a_minute=60, room=3_000)


def give(request: HttpRequest, scene: Scene) -> Hint:
    """A refusal is a hint with no move."""
    seat, state, game = scene.seat_of(request.user.pk), scene.state, scene.table.game
    if state is None or game is None or seat is None or state.ending:
        return Hint("Hints are for someone in a game")
    if sum(person is not None for person in state.people) > 1:
        return Hint("Hints are only for games against the house")
    local = scene.table.says_local_words(request.user.pk)
    return HINTS.get(
        request,
        (game.key, state.seq, seat, local),
        lambda: hint(state.game.view(seat), game.names, partial(worded, local=local)),
    )


def hint_for(request: HttpRequest, scene: Scene) -> str:
    return give(request, scene).text
