"""Finished games. A game's key cannot be guessed, so having its link is the right to see it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from accounts.guests import signed_in
from lounge.lib.htmx import HtmxRequest
from lounge.lib.result_cache import ResultCache
from lounge.realtime.templates import joined
from lounge.tables.games import loading, records
from lounge.tables.kinds import is_sealed_from, kind_of
from lounge.tables.models import Game
from lounge.tables.screens import replay as replay_screen

# Size is counted in moves for replays, and in characters for records.
REPLAYS = ResultCache[records.ReplayStates]("replays", a_minute=60, max_size=30_000)
RECORDS = ResultCache[str]("records", a_minute=60, max_size=4_000_000)


def finished_game(view: Callable[[HtmxRequest, Game], HttpResponse]) -> Callable[..., HttpResponse]:
    """Gives the view the game that `key` names, once it has ended and this visitor may see it."""

    @wraps(view)
    def found(request: HtmxRequest, key: str) -> HttpResponse:
        game = get_object_or_404(Game, key=key, ended_at__isnull=False)
        if not is_sealed_from(game, signed_in(request)):
            return view(request, game)
        context = {"opens": game.sealed_until, "way_in": kind_of(game.table).way_to_unseal()}
        response = render(request, "tables/replay_sealed.html", context, status=403)
        add_never_cache_headers(response)
        return response

    return found


@require_safe
@vary_on_headers("HX-Request")
@finished_game
def replay(request: HtmxRequest, game: Game) -> HttpResponse:
    info = loading.read_game(game)
    states = REPLAYS.get(request, game.key, lambda: records.ReplayStates(game))
    seat = chosen_seat(request, [player.user_id for player in info.players])
    at = _number(request, "move", 0, len(states) - 1)
    screen = replay_screen.screen(info, states, at, seat, says_local_words(request, game))
    if request.htmx:
        return HttpResponse(joined(screen.regions.values()))
    query = f"?seat={seat}&move={at}" if at or seat else ""
    context = {"screen": screen, "game": info, "seat": seat, "at": at, "query": query}
    return render(request, "tables/replay.html", context)


@require_safe
@finished_game
def record(request: HtmxRequest, game: Game) -> HttpResponse:
    # A player's name can change, or be erased, after the game.
    names = tuple(player.name for player in game.dealt_in)
    name = f"whot-{game.dealt_at:%Y-%m-%d}-{game.pk}.json"
    return HttpResponse(
        RECORDS.get(request, (game.key, names), lambda: records.record_of(game).to_json()),
        content_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


def chosen_seat(request: HttpRequest, user_ids: Sequence[int | None]) -> int:
    """The seat that the address names, or else the viewer's own, or else the first person's."""
    people = [seat for seat, user_id in enumerate(user_ids) if user_id]
    mine = [seat for seat in people if user_ids[seat] == request.user.pk]
    return _number(request, "seat", (*mine, *people, 0)[0], most=len(user_ids) - 1)


def says_local_words(request: HttpRequest, game: Game) -> bool:
    own: bool | None = getattr(request.user, "local_words", None)
    return game.table.local_words if own is None else own


def _number(request: HttpRequest, name: str, usual: int, most: int) -> int:
    """A number from the address, brought within range."""
    try:
        return max(0, min(int(request.GET.get(name, usual)), most))
    except ValueError:
        return usual
