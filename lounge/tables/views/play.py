"""The table's page, and everything done at it during a game. All of it works with plain forms."""

from __future__ import annotations

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts import notices
from accounts.views.shared import CHANGES
from lounge.lib import limits, links
from lounge.lib.errors import RefusedError
from lounge.lib.htmx import HtmxRequest
from lounge.realtime import polling, process, routing, versions
from lounge.tables import live
from lounge.tables.consumers import TableConsumer
from lounge.tables.live.table import LiveTable
from lounge.tables.models import Table
from lounge.tables.screens import Scene, Screens, hints, lists, regions, talk, waiting
from lounge.tables.views import reloading
from lounge.tables.views.decorators import seated, table_view

# Marks the message that carries a hint to a page with no script.
HINT = "hint"


@routing.with_socket(TableConsumer)
@require_safe
@table_view
def page(request: HtmxRequest, table: Table) -> HttpResponse:
    if request.path != table.get_absolute_url():
        return redirect(table)
    user_id, origin = request.user.pk, links.origin_of(request)
    said, unread = (
        talk.latest(table.code, user_id),
        polling.Extra(notices.region(notices.waiting_for(request))),
    )
    if request.htmx:
        after_drop = "dropped" in request.GET
        scene = live.at_table(table.code, lambda at: at.poll(user_id, after_drop=after_drop))
    else:
        scene = live.at_table(table.code, lambda at: at.visit(user_id))
    if user_id and (place := scene.table.theme.listed_in):
        process.note_page_load(place, user_id)
    screen = Screens(scene).of(user_id, origin)
    if request.htmx:
        return polling.answer(request, screen, [said, unread])
    seen, told = polling.digests(screen, [said, unread]), []
    for message in messages.get_messages(request):
        if message.extra_tags == HINT and "advice" in screen.regions and scene.state:
            advice = regions.advice(str(message), step=scene.state.step)
            screen = screen._replace(regions={**screen.regions, "advice": advice})
        else:
            told.append(message)
    onward = reloading.onward(scene, user_id)
    context = {
        "table": scene.table,
        "screen": screen,
        "seen": seen,
        "version": versions.current(),
        "told": told,
        "holding_cards": _is_holding_cards(scene, user_id),
        "cheers": talk.CHEERS,
        "said": said.html,
        "origin": origin,
        "phrases": talk.PHRASES,
        "refresh": reloading.seconds(scene, user_id, reading="open" in request.GET),
        "refresh_to": onward and onward.address,
        "countdown": reloading.countdown(scene),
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
def say(request: HtmxRequest, table: Table) -> HttpResponse:
    if "cheer" in request.POST:
        _cheer(request, table)
    else:
        _talk(request, table)
    return HttpResponse(status=204) if request.htmx else redirect(table)


def _cheer(request: HttpRequest, table: Table) -> None:
    if (phrase := request.POST["cheer"]) not in talk.CHEERS:
        raise RefusedError("Pick one of the cheers")
    if table.game_id is None:
        raise RefusedError("There is no game to cheer yet")
    if not talk.CHATTER.allows(request.user.pk or (table.code, limits.address(request))):
        raise RefusedError(talk.CHATTER.refusal)
    if not talk.CROWD.allows(table.code):
        raise RefusedError(talk.CROWD.refusal)
    talk.cheer(table, request.user.pk, phrase)


def _talk(request: HttpRequest, table: Table) -> None:
    seat = table.seats.select_related("user").filter(user=request.user.pk).first()
    if seat is None:
        raise RefusedError("Only people with a seat can talk")
    if (phrase := request.POST.get("phrase")) not in talk.PHRASES:
        raise RefusedError("Pick one of the phrases")
    if not talk.CHATTER.allows(seat.user_id):
        raise RefusedError(talk.CHATTER.refusal)
    talk.say(table, seat, phrase)


@require_POST
@table_view
def choose_words(request: HtmxRequest, table: Table) -> HttpResponse:
    """A player's own names for the shapes, which they take to every table."""
    user = seated(request, table)
    local = {"yes": True, "no": False}.get(request.POST.get("local", ""))
    if local is None:
        raise RefusedError("Choose the names for the shapes from the menu")
    if user.local_words != local:
        CHANGES.check(user.pk)
        user.local_words = local
        user.save(update_fields=["local_words"])
    return HttpResponse(status=204) if request.htmx else redirect(table)


@require_POST
@table_view
def hint(request: HtmxRequest, table: Table) -> HttpResponse:
    scene = live.at_table(table.code, LiveTable.look)
    given, state = hints.give(request, scene), scene.state
    if not state or state.ending or not state.alone or scene.seat_of(request.user.pk) is None:
        raise RefusedError(given.text)
    if request.htmx:
        return HttpResponse(regions.advice(given.text, given.move, state.step))
    messages.info(request, given.text, extra_tags=HINT)
    return redirect(table)


@require_safe
@table_view
def recent_moves(request: HtmxRequest, table: Table) -> HttpResponse:
    scene = live.at_table(table.code, LiveTable.look)
    return _list(request, scene, "Recent moves", lists.moves(scene, request.user.pk))


@require_safe
@table_view
def players(request: HtmxRequest, table: Table) -> HttpResponse:
    scene = live.at_table(table.code, LiveTable.look)
    return _list(request, scene, "Players", lists.players(scene, request.user.pk))


def _list(request: HtmxRequest, scene: Scene, title: str, html: str) -> HttpResponse:
    """For a sheet, or as a page of its own where there is no script to open one."""
    if request.htmx:
        return HttpResponse(html)
    context: dict[str, object] = {"title": title, "list": html, "code": scene.table.code}
    if reloading.turn_seconds(scene, request.user.pk):
        context["back_in"] = reloading.seconds(scene, request.user.pk, reading=True)
    return render(request, "tables/list.html", context)


def _is_holding_cards(scene: Scene, user_id: int | None) -> bool:
    state = scene.state and scene.state.on_show
    in_play = state is not None and not (state.ending or state.game.round.result)
    return in_play and scene.seat_of(user_id) is not None
