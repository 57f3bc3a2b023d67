"""The front door."""

from __future__ import annotations

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.guests import ensure_user, signed_in
from lounge.champions.boards import Board
from lounge.hall import (
    blocks,
    follows,
    invitations,
    listing,
    lounge_cards,
    preferences,
    quick_match,
    regions,
)
from lounge.lib.htmx import HtmxRequest
from lounge.realtime.regions import Screen, digests
from lounge.tables.finding import lookup, pasted
from lounge.tables.forms.new_table import NewTableForm
from lounge.tables.kinds import kind_of

TABLES_A_PAGE = 30


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    if user := signed_in(request):
        invited = invitations.awaiting_answer().filter(recipient=user)
        followed = follows.in_now().filter(user=user)[: regions.FOLLOWED]
        rank = Board.today().rank_of(user)
        mine = regions.personal(rank, invited[: regions.INVITATIONS], followed)
    else:
        mine = regions.personal(None, (), ())
    tables, seekers = regions.first_tables(), quick_match.some_who_want_a_game()
    company = regions.company(request.user.pk, tables, seekers, _kept_from(request))
    chosen = preferences.choices_of(user)
    shown = {name: read() for name, read in regions.SHARED.items()} | company | mine
    best, tiles = lounge_cards.for_page(user)
    context = {
        "form": NewTableForm(initial=chosen._asdict(), auto_id=False),
        "chosen": chosen,
        "best": best,
        "tiles": tiles,
        "regions": shown,
        "seen": digests(Screen(shown)),
    }
    return render(request, "hall/lounge.html", context)


@require_POST
def enter(request: HtmxRequest) -> HttpResponse:
    """Looking makes nobody a guest. This is how a stranger asks to be seen, and so invited."""
    ensure_user(request)
    return HttpResponseClientRefresh() if request.htmx else redirect("/#room")


@require_safe
@never_cache
def join(request: HttpRequest) -> HttpResponse:
    typed, user = request.GET.get("code", "").strip(), signed_in(request)
    if not typed:
        return render(request, "hall/join.html")
    if shared := pasted.shared_page(typed):
        return redirect(shared)
    table = lookup.find_for(request, typed)
    if table is None:
        if address := lounge_cards.address_for(typed, user):
            return redirect(address)
        return render(request, "hall/join.html", {"typed": typed, "trouble": "unknown"}, status=404)
    if elsewhere := kind_of(table).turns_away(user):
        return redirect(elsewhere)
    seated = set(table.seats.values_list("user_id", flat=True))
    is_full = len(seated) >= table.size and request.user.pk not in seated
    if not (table.closed_at or is_full):
        return redirect(table)
    context = {"typed": typed, "table": table, "trouble": "closed" if table.closed_at else "full"}
    return render(request, "hall/join.html", context)


@require_safe
def all_tables(request: HttpRequest) -> HttpResponse:
    shown = Paginator(listing.open_tables(), TABLES_A_PAGE).get_page(request.GET.get("page"))
    tables = listing.shown_to(request.user.pk, map(listing.Listed.of, shown), _kept_from(request))
    return render(request, "hall/tables.html", {"page": shown, "tables": tables})


def _kept_from(request: HttpRequest) -> set[int]:
    return blocks.kept_from(request.user.pk) if request.user.pk else set()
