"""The table's page, and everything done at it during a game. All of it works with plain forms."""

from __future__ import annotations

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from lounge.tables import links, live, talk
from lounge.tables.errors import RefusedError
from lounge.tables.live.table import LiveTable
from lounge.tables.models import Table
from lounge.tables.screens import Scene, Screens, polling, words
from lounge.tables.views.decorators import is_htmx, table_view, tell
from whot import house
from whot.moves import CATCH, LAST_CARD, MARKET


@require_safe
@table_view
def page(request: HttpRequest, table: Table) -> HttpResponse:
    if request.path != table.get_absolute_url():
        return redirect(table)
    user_id, origin = request.user.pk, links.origin_of(request)
    if is_htmx(request):
        after_drop = "dropped" in request.GET
        scene = live.at_table(table.code, lambda at: at.poll(user_id, after_drop=after_drop))
        return polling.answer(request, Screens(scene).of(user_id, origin))
    scene = live.at_table(table.code, LiveTable.look)
    screen = Screens(scene).of(user_id, origin)
    seat, state = scene.seat_of(user_id), scene.state
    choosing = state and seat is not None and (state.ending or state.game.legal_moves(seat))
    context = {
        "table": scene.table,
        "screen": screen,
        "seen": polling.digests(screen),
        "origin": origin,
        "phrases": talk.PHRASES,
        # With no JavaScript the page reloads itself, but seldom under someone who is choosing.
        "refresh": 20 if choosing else 3,
    }
    return render(
        request, "tables/table.html", context, status=410 if screen.layout == "closed" else 200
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
    said = {"seat": seat.number, "name": seat.user.name, "phrase": phrase}
    live.publish(f"table.{table.code}", {"said": said})
    return HttpResponse(status=204)


@require_POST
@table_view
def hint(request: HttpRequest, table: Table) -> HttpResponse:
    scene = live.at_table(table.code, LiveTable.look)
    return tell(request, _hint(scene, request.user.pk), table.get_absolute_url())


@require_safe
@table_view
def recent_moves(request: HttpRequest, table: Table) -> HttpResponse:
    scene = live.at_table(table.code, LiveTable.look)
    lines = []
    if scene.state and scene.table.game:
        view = scene.state.game.view(scene.seat_of(request.user.pk))
        names = scene.table.game.names
        lines = [words.account(event, names, view.seat) for event in reversed(view.recent)]
    template = "tables/regions/moves.html" if is_htmx(request) else "tables/moves.html"
    return render(request, template, {"lines": lines, "code": table.code})


def _hint(scene: Scene, user_id: int | None) -> str:
    seat, state = scene.seat_of(user_id), scene.state
    if state is None or seat is None or state.ending:
        return "Hints are for someone in a game"
    if sum(person is not None for person in state.people) > 1:
        return "Hints are only for games against the house"
    choice = house.choose(state.game.view(seat), "master")
    if choice is None:
        return "Wait for your turn"
    if choice.card:
        asking = f" and ask for a {choice.need}" if choice.need else ""
        return f"The master would play {words.card_name(choice.card)}{asking}"
    plans = {MARKET: "go to market", LAST_CARD: "call Last card", CATCH: "catch"}
    return f"The master would {plans.get(choice, 'keep the card')}"
