"""The table's page, and everything done at it during a game. All of it works with plain forms."""

from __future__ import annotations

import time
from math import ceil

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts import notices
from accounts.guests import signed_in
from accounts.views.shared import CHANGES
from lounge.realtime import polling, process
from lounge.realtime.errors import RefusedError
from lounge.tables import live
from lounge.tables.finding import links
from lounge.tables.games import clock
from lounge.tables.live.table import LiveTable
from lounge.tables.models import Table
from lounge.tables.screens import Scene, Screens, hints, talk, waiting, words
from lounge.tables.views.decorators import is_htmx, table_view, tell

# With no script the page reloads itself, but seldom under someone who is choosing or reading.
REFRESH_SECONDS = 3
SLOW_REFRESH_SECONDS = 20


@require_safe
@table_view
def page(request: HttpRequest, table: Table) -> HttpResponse:
    if request.path != table.get_absolute_url():
        return redirect(table)
    user_id, origin = request.user.pk, links.origin_of(request)
    said, unread = (
        talk.latest(table.code),
        polling.Extra(notices.region(notices.waiting_for(request))),
    )
    if is_htmx(request):
        after_drop = "dropped" in request.GET
        scene = live.at_table(table.code, lambda at: at.poll(user_id, after_drop=after_drop))
    else:
        scene = live.at_table(table.code, LiveTable.look)
    if user_id and (place := scene.table.theme.listed_in):
        process.note_page_load(place, user_id)
    screen = Screens(scene).of(user_id, origin)
    if is_htmx(request):
        return polling.answer(request, screen, [said, unread])
    context = {
        "table": scene.table,
        "screen": screen,
        "seen": polling.digests(screen, [said, unread]),
        "said": said.html,
        "origin": origin,
        "phrases": talk.PHRASES,
        "refresh": _refresh(scene, user_id, reading="open" in request.GET),
        "countdown": _countdown(scene),
    }
    return render(
        request,
        "tables/table.html",
        context,
        status=410 if screen.layout == waiting.CLOSED else 200,
    )


@require_POST
@table_view
def move(request: HttpRequest, table: Table) -> HttpResponse:
    user_id, text, step = request.user.pk, request.POST.get("move"), request.POST.get("step")
    live.at_table(table.code, lambda at: at.move(user_id, text, step))
    return redirect(table)


@require_POST
@table_view
def come_back(request: HttpRequest, table: Table) -> HttpResponse:
    if user_id := request.user.pk:
        live.at_table(table.code, lambda at: at.come_back(user_id))
    return redirect(table)


@require_POST
@table_view
def say(request: HttpRequest, table: Table) -> HttpResponse:
    seat = table.seats.select_related("user").filter(user=request.user.pk).first()
    if seat is None:
        raise RefusedError("Only people with a seat can talk")
    if (phrase := request.POST.get("phrase")) not in talk.PHRASES:
        raise RefusedError("Pick one of the phrases")
    if not talk.CHATTER.allows(seat.user_id):
        raise RefusedError(talk.CHATTER.refusal)
    talk.say(table, seat.number, seat.user.name, phrase)
    return HttpResponse(status=204) if is_htmx(request) else redirect(table)


@require_POST
@table_view
def choose_words(request: HttpRequest, table: Table) -> HttpResponse:
    """A player's own names for the shapes, which they take to every table."""
    user, local = signed_in(request), {"yes": True, "no": False}.get(request.POST.get("local", ""))
    if user is None or not table.seats.filter(user=user).exists():
        raise RefusedError("Take a seat first")
    if local is None:
        raise RefusedError("Choose the names for the shapes from the menu")
    if user.local_words != local:
        CHANGES.check(user.pk)
        user.local_words = local
        user.save(update_fields=["local_words"])
    return HttpResponse(status=204) if is_htmx(request) else redirect(table)


@require_POST
@table_view
def hint(request: HttpRequest, table: Table) -> HttpResponse:
    scene = live.at_table(table.code, LiveTable.look)
    return tell(request, hints.hint_for(request, scene), table.get_absolute_url())


@require_safe
@table_view
def recent_moves(request: HttpRequest, table: Table) -> HttpResponse:
    scene = live.at_table(table.code, LiveTable.look)
    lines = []
    if scene.state and scene.table.game:
        state = scene.state.on_show
        view = state.game.view(scene.seat_of(request.user.pk))
        lines = words.accounts(
            state, view, scene.table.game.names, scene.table.says_local_words(request.user.pk)
        )
    template = "tables/regions/moves.html" if is_htmx(request) else "tables/moves.html"
    return render(request, template, {"lines": lines, "code": table.code})


def _refresh(scene: Scene, user_id: int | None, *, reading: bool) -> int | None:
    if scene.table.closed:
        return None
    seat, state = scene.seat_of(user_id), scene.state
    if reading:
        return SLOW_REFRESH_SECONDS
    if (sitter := scene.table.sitter(user_id)) and sitter.ready:
        return REFRESH_SECONDS
    if state and seat is not None and (state.ending or state.game.legal_moves(seat)):
        left = _seconds_left(scene)
        return min(SLOW_REFRESH_SECONDS, left + REFRESH_SECONDS) if left else SLOW_REFRESH_SECONDS
    return REFRESH_SECONDS


def _countdown(scene: Scene) -> list[int]:
    """What the turn's clock will read at each second until the page is loaded again."""
    left = _seconds_left(scene)
    return [max(0, left - gone) for gone in range(SLOW_REFRESH_SECONDS + 1)] if left else []


def _seconds_left(scene: Scene) -> int | None:
    state = scene.state
    if state is None or state.game.round.result or not state.game.rules.turn_seconds:
        return None
    ends = clock.turn_ends(state, scene.awake_since)
    return None if ends is None else max(1, ceil(ends - time.time()))
