"""The table's page, and everything done at it during a game. All of it works with plain forms."""

from __future__ import annotations

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts import notices
from accounts.languages import preview_in_language_of
from accounts.models import Notice
from accounts.views.shared import CHANGES
from lounge.lib import limits, links
from lounge.lib.errors import RefusedError
from lounge.lib.htmx import HtmxRequest
from lounge.realtime import polling, process, routing, versions
from lounge.tables import live
from lounge.tables.consumers import TableConsumer
from lounge.tables.games import intents, positions
from lounge.tables.live.table import LiveTable
from lounge.tables.models import Table
from lounge.tables.notices import CallToTable
from lounge.tables.screens import Screens, Snapshot, hints, lists, regions, talk, waiting
from lounge.tables.seating import editing
from lounge.tables.views import reloading
from lounge.tables.views.decorators import done, seated, table_view

# Marks the message that carries a hint to a page with no script.
HINT = "hint"


@routing.with_socket(TableConsumer)
@require_safe
@table_view
def page(request: HtmxRequest, table: Table) -> HttpResponse:
    if request.path != table.get_absolute_url():
        return redirect(table)
    preview_in_language_of(request, [table.host_id])
    user_id, origin = request.user.pk, links.origin_of(request)
    said, notice = talk.latest(table.code, user_id), _first_notice(request, table)
    unread, stored = polling.Extra(notices.region_of(notice)), positions.of(table)
    if request.htmx:
        after_drop = "dropped" in request.GET
        snapshot = live.at_table(
            table.code, lambda live_table: live_table.poll(user_id, after_drop=after_drop), stored
        )
    else:
        snapshot = live.at_table(
            table.code, lambda live_table: live_table.load_page(user_id), stored
        )
        if user_id and user_id == table.host_id:
            editing.end(table, user_id)
    if user_id and (topic := snapshot.table.theme.presence_topic):
        process.note_page_load(topic, user_id)
    screen = Screens(snapshot).of(user_id, origin)
    if request.htmx:
        return polling.answer(request, screen, [said, unread])
    seen, told = polling.digests(screen, [said, unread]), []
    for message in messages.get_messages(request):
        if message.extra_tags == HINT and "advice" in screen.regions and snapshot.state:
            advice = regions.advice(str(message), step=snapshot.state.step)
            screen = screen._replace(regions={**screen.regions, "advice": advice})
        else:
            told.append(message)
    if "seats" in screen.regions and (sheet := request.GET.get("open")):
        seats = waiting.seats(snapshot, user_id, open_sheet=sheet)
        screen = screen._replace(regions={**screen.regions, "seats": seats})
    auto_link = reloading.auto_link(snapshot, user_id)
    context = {
        "table": snapshot.table,
        "screen": screen,
        "seen": seen,
        "version": versions.current(),
        "told": told,
        "first_notice": notice,
        "holding_cards": _is_holding_cards(snapshot, user_id),
        "awaits_friends": user_id and user_id == table.host_id and table.game_id is None,
        "said": said.html,
        "origin": origin,
        "refresh": reloading.seconds(snapshot, user_id, reading="open" in request.GET),
        "refresh_to": auto_link and auto_link.address,
        "countdown": reloading.countdown(snapshot),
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
    live.at_table(table.code, lambda live_table: live_table.move(user_id, text, step))
    return redirect(table)


@require_POST
@table_view
def come_back(request: HttpRequest, table: Table) -> HttpResponse:
    if user_id := request.user.pk:
        live.at_table(table.code, lambda live_table: live_table.submit(user_id, intents.come_back))
    return redirect(table)


@require_POST
@table_view
def say(request: HtmxRequest, table: Table) -> HttpResponse:
    if "cheer" in request.POST:
        _cheer(request, table)
    else:
        _talk(request, table)
    return done(request, table)


def _cheer(request: HttpRequest, table: Table) -> None:
    if (phrase := request.POST["cheer"]) not in talk.CHEERS:
        raise RefusedError(_("Pick one of the cheers"))
    if table.game_id is None:
        raise RefusedError(_("There is no game to cheer yet"))
    if not talk.CHATTER.allows(request.user.pk or (table.code, limits.address(request))):
        raise RefusedError(talk.CHATTER.refusal)
    if not talk.CROWD.allows(table.code):
        raise RefusedError(talk.CROWD.refusal)
    talk.cheer(table, request.user.pk, phrase)


def _talk(request: HttpRequest, table: Table) -> None:
    seat = table.seats.select_related("user").filter(user=request.user.pk).first()
    if seat is None:
        raise RefusedError(_("Only people with a seat can talk"))
    if (phrase := request.POST.get("phrase")) not in talk.PHRASES:
        raise RefusedError(_("Pick one of the phrases"))
    if not talk.CHATTER.allows(seat.user_id):
        raise RefusedError(talk.CHATTER.refusal)
    talk.say(table, seat, phrase)


@require_POST
@table_view
def choose_words(request: HtmxRequest, table: Table) -> HttpResponse:
    """Save whether the user prefers the local names for the shapes, at every table."""
    user = seated(request, table)
    local = {"yes": True, "no": False}.get(request.POST.get("local", ""))
    if local is None:
        raise RefusedError(_("Choose the names for the shapes from the menu"))
    if user.local_words != local:
        CHANGES.check(user.pk)
        user.local_words = local
        user.save(update_fields=["local_words"])
    return done(request, table)


@require_POST
@table_view
def hint(request: HtmxRequest, table: Table) -> HttpResponse:
    snapshot = live.at_table(table.code, LiveTable.current)
    given, state = hints.give(request, snapshot), snapshot.state
    if not state or state.ending or not state.alone or snapshot.seat_of(request.user.pk) is None:
        raise RefusedError(given.text)
    if request.htmx:
        return HttpResponse(regions.advice(given.text, given.move, state.step))
    messages.info(request, given.text, extra_tags=HINT)
    return redirect(table)


@require_safe
@table_view
def recent_moves(request: HtmxRequest, table: Table) -> HttpResponse:
    snapshot = live.at_table(table.code, LiveTable.current)
    return _list(request, snapshot, _("Recent moves"), lists.moves(snapshot, request.user.pk))


@require_safe
@table_view
def players(request: HtmxRequest, table: Table) -> HttpResponse:
    snapshot = live.at_table(table.code, LiveTable.current)
    return _list(request, snapshot, _("Players"), lists.players(snapshot, request.user.pk))


def _list(request: HtmxRequest, snapshot: Snapshot, title: str, html: str) -> HttpResponse:
    """The list alone for htmx to put in a sheet, or a whole page if there is no JavaScript."""
    if request.htmx:
        return HttpResponse(html)
    context: dict[str, object] = {"title": title, "list": html, "code": snapshot.table.code}
    if reloading.turn_seconds(snapshot, request.user.pk):
        context["back_in"] = reloading.seconds(snapshot, request.user.pk, reading=True)
    return render(request, "tables/list.html", context)


def _first_notice(request: HttpRequest, table: Table) -> Notice | None:
    """The notice to show. One that calls them to this table has done its job."""
    first = notices.first_for(request)
    if first and isinstance(first.event, CallToTable) and first.event.subject == table:
        notices.withdraw(first.user_id, type(first.event), table)
        return _first_notice(request, table)
    return first


def _is_holding_cards(snapshot: Snapshot, user_id: int | None) -> bool:
    state = snapshot.state and snapshot.state.as_shown
    in_play = state is not None and not (state.ending or state.game.round.result)
    return in_play and snapshot.seat_of(user_id) is not None
