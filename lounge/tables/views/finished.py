"""Finished games. A game's key cannot be guessed, so having its link is the right to see it."""

from __future__ import annotations

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from accounts.costly import Costly
from lounge.realtime.templates import joined
from lounge.tables.games import records, snapshot
from lounge.tables.models import Game
from lounge.tables.screens import replay as replay_screen
from lounge.tables.views.decorators import is_htmx

# Room is counted in moves for replays, and in characters for records.
REPLAYS = Costly[records.Moments]("replays", a_minute=60, room=30_000)
RECORDS = Costly[str]("records", a_minute=60, room=4_000_000)


@require_safe
@vary_on_headers("HX-Request")
def replay(request: HttpRequest, key: str) -> HttpResponse:
    game = _finished(key)
    card = snapshot.read_game(game)
    moments = REPLAYS.get(request, key, lambda: records.moments(game))
    mine = (
        player.seat
        for player in card.players
        if player.user_id and player.user_id == request.user.pk
    )
    seat = _number(request, "seat", next(mine, 0), most=len(card.players) - 1)
    own_words = getattr(request.user, "local_words", None)
    local = game.table.local_words if own_words is None else own_words
    screen = replay_screen.screen(
        card, moments, _number(request, "move", 0, len(moments) - 1), seat, local
    )
    if is_htmx(request):
        return HttpResponse(joined(screen.regions.values()))
    return render(request, "tables/replay.html", {"screen": screen, "game": card})


@require_safe
def record(request: HttpRequest, key: str) -> HttpResponse:
    game = _finished(key)
    # A player's name can change, or be erased, after the game.
    names = records.names_in([game])[game.pk]
    name = f"whot-{game.dealt_at:%Y-%m-%d}-{game.pk}.json"
    return HttpResponse(
        RECORDS.get(request, (key, names), lambda: records.record_of(game).to_json()),
        content_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


def _finished(key: str) -> Game:
    return get_object_or_404(Game, key=key, ended_at__isnull=False)


def _number(request: HttpRequest, name: str, usual: int, most: int) -> int:
    """A number from the address, brought within range."""
    try:
        return max(0, min(int(request.GET.get(name, usual)), most))
    except ValueError:
        return usual
