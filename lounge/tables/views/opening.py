"""New tables."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from hashlib import blake2s
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import ensure_user
from accounts.models import User
from lounge.lib.limits import RateLimit
from lounge.lib.views import View
from lounge.tables import seating, signals
from lounge.tables.forms.new_table import NewTableForm
from lounge.tables.models import Table
from lounge.tables.seating import SeatedElsewhereError, dealing
from lounge.tables.seating.fairness import Cut, PendingShuffle
from lounge.tables.views.decorators import takes_a_seat

NEW_TABLES = RateLimit(
    "new-tables", 100, 600, gettext_lazy("You have opened a lot of tables. Wait a few minutes.")
)


Values = dict[str, Any]


def opens_a_table(view: Callable[[HttpRequest, User, Values, Values], Table]) -> View:
    """Validate the form, pass the view its user, choices and table fields, and redirect."""

    @require_POST
    @takes_a_seat
    @wraps(view)
    def wrapped(request: HttpRequest) -> HttpResponse:
        form = NewTableForm(request.POST)
        if not form.is_valid():
            return render(request, "tables/new.html", {"form": form}, status=400)
        user, chosen = ensure_user(request), form.cleaned_data
        NEW_TABLES.check(user.pk)
        digest = _digest(request, chosen)
        try:
            fields = {"house_level": chosen["level"], "opened_with": digest}
            table = view(request, user, chosen, fields)
        except SeatedElsewhereError as refusal:
            if digest and refusal.seat.table.opened_with == digest:
                return redirect(refusal.seat.table)
            raise
        signals.table_opened.send(Table, user=user, table=table, fields=request.POST)
        return redirect(table)

    return wrapped


@opens_a_table
def play_now(request: HttpRequest, user: User, chosen: Values, fields: Values) -> Table:
    shuffle, cut = PendingShuffle(request.POST.get("ticket", "")), Cut.read(request.POST)
    return dealing.play_now(user, chosen["rules"], chosen["seats"], shuffle, cut, **fields)


@opens_a_table
def open_table(request: HttpRequest, user: User, chosen: Values, fields: Values) -> Table:
    fields |= {"public": chosen["public"], "rated": chosen["rated"]}
    return seating.open_table(user, chosen["rules"], chosen["seats"], **fields)


@require_safe
@never_cache
def new_shuffle(request: HttpRequest) -> HttpResponse:
    """A fresh ticket and hash, for a page restored by Back whose own ticket has been used."""
    return render(request, "tables/pending_shuffle_fields.html")


def _digest(request: HttpRequest, chosen: Values) -> str:
    """A digest that is equal for repeats of one submission, and "" for a form with no ticket."""
    if not (ticket := request.POST.get("ticket")):
        return ""
    return blake2s(repr((request.path, ticket, chosen)).encode(), digest_size=16).hexdigest()
