"""Sitting down, starting and leaving."""

from __future__ import annotations

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.guests import ensure_user, signed_in
from accounts.models import User
from lounge.tables import actions, dealing, hooks, seating
from lounge.tables.errors import RefusedError
from lounge.tables.fairness import Cut
from lounge.tables.models import Table
from lounge.tables.views.decorators import is_htmx, table_view, takes_a_seat


@require_POST
@table_view
@takes_a_seat
def sit(request: HttpRequest, table: Table) -> HttpResponse:
    return redirect(seating.sit(table, ensure_user(request), Cut.read(request.POST)))


@require_POST
@table_view
@takes_a_seat
def again(request: HttpRequest, table: Table) -> HttpResponse:
    dealing.play_again(table, ensure_user(request), Cut.read(request.POST))
    return HttpResponse(status=204) if is_htmx(request) else redirect(table)


@require_POST
@table_view
def start(request: HttpRequest, table: Table) -> HttpResponse:
    return redirect(dealing.start(table, ensure_user(request), Cut.read(request.POST)))


@require_POST
@table_view
def cut(request: HttpRequest, table: Table) -> HttpResponse:
    seating.add_cut(table, _seated(request, table), Cut.read(request.POST))
    return HttpResponse(status=204)


@require_POST
@table_view
def remove(request: HttpRequest, table: Table, number: int) -> HttpResponse:
    seating.remove(table, _seated(request, table), min(number, table.size))
    return redirect(table)


@require_POST
@table_view
def leave(request: HttpRequest, table: Table) -> HttpResponse:
    user = signed_in(request)
    if user and table.seats.filter(user=user).exists():
        actions.leave(user)
    return redirect(hooks.dressing(table).place_url)


def _seated(request: HttpRequest, table: Table) -> User:
    user = signed_in(request)
    if user is None or not table.seats.filter(user=user).exists():
        raise RefusedError("Take a seat first")
    return user
