"""Finished games. A game's key cannot be guessed, so having its link is the right to see it."""

from __future__ import annotations

from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from lounge.tables import records
from lounge.tables.games import snapshot
from lounge.tables.games.state import GameState
from lounge.tables.models import Game
from lounge.tables.screens import replay as replay_screen
from lounge.tables.screens.screen import joined
from lounge.tables.views.decorators import is_htmx


@require_safe
@vary_on_headers("HX-Request")
def replay(request: HttpRequest, key: str) -> HttpResponse:
    game = _finished(key)
    card, moments = snapshot.read_game(game), _moments(game.key)
    mine = (face.seat for face in card.faces if face.user_id and face.user_id == request.user.pk)
    seat = _number(request, "seat", next(mine, 0), most=len(card.faces) - 1)
    screen = replay_screen.screen(
        card, moments, _number(request, "move", 0, len(moments) - 1), seat
    )
    if is_htmx(request):
        return HttpResponse(joined(screen.regions.values()))
    return render(request, "tables/replay.html", {"screen": screen, "game": card})


@require_safe
def record(request: HttpRequest, key: str) -> HttpResponse:
    game = _finished(key)
    name = f"whot-{game.dealt_at:%Y-%m-%d}-{game.pk}.json"
    return HttpResponse(
        records.record_of(game).to_json(),
        content_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


def _finished(key: str) -> Game:
    return get_object_or_404(Game, key=key, ended_at__isnull=False)


@lru_cache(maxsize=8)
def _moments(key: str) -> list[GameState]:
    """Kept for a while, so that stepping through a long match does not replay it at every step."""
    return records.moments(Game.objects.get(key=key))


def _number(request: HttpRequest, name: str, usual: int, most: int) -> int:
    """A number from the address, brought within range."""
    try:
        return max(0, min(int(request.GET.get(name, usual)), most))
    except ValueError:
        return usual
