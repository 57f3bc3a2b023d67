"""New tables."""

from __future__ import annotations

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.guests import ensure_user
from accounts.limits import Limit
from lounge.tables import dealing, seating
from lounge.tables.fairness import Cut, Promise
from lounge.tables.forms import NewTableForm
from lounge.tables.views.decorators import takes_a_seat

NEW_TABLES = Limit("new-tables", 100, 600, "You have opened a lot of tables. Wait a few minutes.")


@require_POST
@takes_a_seat
def play_now(request: HttpRequest) -> HttpResponse:
    form = NewTableForm(request.POST)
    if not form.is_valid():
        return _ask_again(request, form)
    user, chosen = ensure_user(request), form.cleaned_data
    NEW_TABLES.check(user.pk)
    promise, cut = Promise(request.POST.get("ticket", "")), Cut.read(request.POST)
    table = dealing.play_now(user, chosen["rules"], chosen["seats"], chosen["level"], promise, cut)
    return redirect(table)


@require_POST
@takes_a_seat
def open_table(request: HttpRequest) -> HttpResponse:
    form = NewTableForm(request.POST)
    if not form.is_valid():
        return _ask_again(request, form)
    user, chosen = ensure_user(request), form.cleaned_data
    NEW_TABLES.check(user.pk)
    table = seating.open_table(
        user, chosen["rules"], chosen["seats"], house_level=chosen["level"], public=chosen["public"]
    )
    return redirect(table)


def _ask_again(request: HttpRequest, form: NewTableForm) -> HttpResponse:
    return render(request, "tables/new.html", {"form": form}, status=400)
