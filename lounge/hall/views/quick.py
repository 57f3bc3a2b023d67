"""Waiting for a quick match."""

from __future__ import annotations

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from accounts.guests import ensure_user, signed_in
from accounts.limits import address
from accounts.repeats import idempotent
from lounge.hall import quick_match
from lounge.tables.models import Seat
from lounge.tables.views.decorators import is_htmx, takes_a_seat

# Without JavaScript, asking reloads the page, and its reader needs time to press a button.
RELOAD_SECONDS = 4


@require_http_methods(["GET", "POST"])
@never_cache
@takes_a_seat
def wait(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        quick_match.join(ensure_user(request), address(request))
        return redirect("hall:quick")
    user = signed_in(request)
    if user is None:
        return _go(request, reverse("hall:lounge"))
    waited = quick_match.ask(user)
    if seat := Seat.objects.live().filter(user=user).select_related("table").first():
        quick_match.leave(user)
        return _go(request, seat.table.get_absolute_url())
    if waited is None:
        return _go(request, reverse("hall:lounge"))
    if waited > quick_match.GIVE_UP_AFTER:
        quick_match.leave(user)
        messages.info(request, "Nobody came for a quick match. Try again, or play the house.")
        return _go(request, reverse("hall:lounge"))
    offer = waited >= quick_match.OFFER_HOUSE_AFTER
    if is_htmx(request) and offer == ("offered" in request.GET):
        return HttpResponse(status=204)
    context = {"offer": offer, "ask": quick_match.ASK_SECONDS, "reload": RELOAD_SECONDS}
    return render(request, "hall/waiting.html" if is_htmx(request) else "hall/quick.html", context)


@require_POST
@idempotent
def leave(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if table := user and quick_match.stop_looking(user):
        messages.info(request, "You had been matched already, and the cards are dealt.")
        return redirect(table)
    return redirect("hall:lounge")


def _go(request: HttpRequest, page: str) -> HttpResponse:
    return HttpResponseClientRedirect(page) if is_htmx(request) else redirect(page)
