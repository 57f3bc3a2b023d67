"""What the master would do in a person's place."""

from __future__ import annotations

from django.http import HttpRequest

from accounts.costly import Costly
from lounge.rulesets.shapes import worded
from lounge.tables.screens import Scene, words
from whot import SeatView, house
from whot.moves import CATCH, MARKET

HINTS = Costly[str]("hints", a_minute=60, room=50_000)


def hint_for(request: HttpRequest, scene: Scene) -> str:
    seat, state, game = scene.seat_of(request.user.pk), scene.state, scene.table.game
    if state is None or game is None or seat is None or state.ending:
        return "Hints are for someone in a game"
    if sum(person is not None for person in state.people) > 1:
        return "Hints are only for games against the house"
    advice = HINTS.get(request, (game.key, state.seq, seat), lambda: _advice(state.game.view(seat)))
    return worded(advice, scene.table.says_local_words(request.user.pk))


def _advice(view: SeatView) -> str:
    choice = house.choose(view, "master")
    if choice is None:
        return "Wait for your turn"
    if choice.card:
        asking = f" and ask for a {choice.need}" if choice.need else ""
        return f"The master would play {words.card_name(choice.card)}{asking}"
    calls = {move: f"call {name}" for move, name in words.CALL_NAMES.items()}
    plans = {MARKET: "go to market", CATCH: "catch", **calls}
    return (
        f"The master would {plans.get(choice, 'stop there' if view.decking else 'keep the card')}"
    )
