"""Decorators and helpers that the table's views share."""

from __future__ import annotations

from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect

from accounts.guests import signed_in
from accounts.models import User
from lounge.lib.errors import RefusedError, TryAgainError
from lounge.lib.htmx import HtmxRequest
from lounge.lib.idempotency import idempotent
from lounge.lib.views import View
from lounge.realtime.regions import toast
from lounge.tables import actions
from lounge.tables.finding import lookup
from lounge.tables.kinds import kind_of
from lounge.tables.models import Seat, Table
from lounge.tables.seating import SeatedElsewhereError


def table_view(view: View) -> View:
    """Turn `code` into `table`, check who may see it, and tell the visitor of any RefusedError."""

    @idempotent
    @never_cache
    @wraps(view)
    def wrapped(request: HtmxRequest, code: str, **arguments: Any) -> HttpResponse:
        table = lookup.find_for(request, code)
        if table is None:
            return render(request, "tables/unknown.html", status=404)
        if elsewhere := kind_of(table).turns_away(signed_in(request)):
            return HttpResponseClientRedirect(elsewhere) if request.htmx else redirect(elsewhere)
        try:
            return view(request, table, **arguments)
        except RefusedError as refusal:
            if isinstance(refusal, TryAgainError) and not request.htmx:
                return render(request, "tables/try_again.html", {"table": table}, status=503)
            return reply(request, str(refusal), table.get_absolute_url())

    return wrapped


def takes_a_seat(view: View) -> View:
    """If the visitor has a live seat elsewhere, ask whether to go back to it or leave it."""

    @idempotent
    @wraps(view)
    def wrapped(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except SeatedElsewhereError as refusal:
            seat = refusal.seat
        if request.POST.get("leave") == seat.table.code:
            actions.leave(seat.user)
            return wrapped(request, *args, **kwargs)
        fields = [(name, value) for name, value in request.POST.items() if name != "leave"]
        costs_rating = Seat.objects.in_rated_games().filter(pk=seat.pk).exists()
        context = {"table": seat.table, "fields": fields, "costs_rating": costs_rating}
        return render(request, "tables/seated_elsewhere.html", context)

    return wrapped


def seated(request: HttpRequest, table: Table) -> User:
    user = signed_in(request)
    if user is None or not table.seats.filter(user=user).exists():
        raise RefusedError(_("Take a seat first"))
    return user


def done(request: HtmxRequest, table: Table) -> HttpResponse:
    """Answer a form that succeeded. A live page needs no content, as it is sent the change."""
    return HttpResponse(status=204) if request.htmx else redirect(table)


def reply(request: HtmxRequest, text: str, then: str) -> HttpResponse:
    """Answer the request with a sentence: a toast on this page, or a message on the next."""
    if request.htmx:
        return HttpResponse(toast(text))
    messages.info(request, text)
    return redirect(then)
