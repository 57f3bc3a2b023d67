"""Sitting down, starting and leaving."""

from __future__ import annotations

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.guests import ensure_user, signed_in
from accounts.views.naming import takes_a_name
from lounge.lib.errors import RefusedError
from lounge.lib.htmx import HtmxRequest
from lounge.tables import actions, seating
from lounge.tables.kinds import kind_of
from lounge.tables.models import Table
from lounge.tables.seating import dealing
from lounge.tables.seating.fairness import Cut
from lounge.tables.views.decorators import done, seated, table_view, takes_a_seat


@require_POST
@table_view
@takes_a_seat
@takes_a_name
def sit(request: HttpRequest, table: Table) -> HttpResponse:
    shown = request.POST.get("rules_shown", "")
    return redirect(actions.sit(table, ensure_user(request), Cut.read(request.POST), shown))


@require_POST
@table_view
@takes_a_seat
def again(request: HtmxRequest, table: Table) -> HttpResponse:
    shown = request.POST.get("rules_shown", "")
    dealing.play_again(table, ensure_user(request), Cut.read(request.POST), shown)
    return done(request, table)


@require_POST
@table_view
@takes_a_name
def start(request: HttpRequest, table: Table) -> HttpResponse:
    shown = request.POST.get("rules_shown", "")
    return redirect(actions.start(table, ensure_user(request), Cut.read(request.POST), shown))


@require_POST
@table_view
def cut(request: HttpRequest, table: Table) -> HttpResponse:
    seating.add_cut(table, seated(request, table), Cut.read(request.POST))
    return HttpResponse(status=204)


@require_POST
@table_view
def remove(request: HttpRequest, table: Table, number: int) -> HttpResponse:
    shown = request.POST.get("person", "")
    seating.remove(table, seated(request, table), min(number, table.size), shown)
    return redirect(table)


@require_POST
@table_view
def let_back(request: HttpRequest, table: Table) -> HttpResponse:
    host = seated(request, table)
    for user in table.barred.all():
        if str(user.pk) == request.POST.get("person"):
            seating.let_back(table, host, user.pk)
    return redirect(table)


@require_POST
@table_view
def leave(request: HttpRequest, table: Table) -> HttpResponse:
    user = signed_in(request)
    if user and (seat := table.seats.filter(user=user).first()):
        # This Leave button was drawn between games, so it gave no warning about losing a hand.
        if "between_games" in request.POST and table.in_play and not seat.ready:
            raise RefusedError(_("The cards have just been dealt. To leave the game, use the menu"))
        actions.leave(user)
    return redirect(kind_of(table).theme().back_url)
