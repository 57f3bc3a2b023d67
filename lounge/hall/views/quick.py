"""Waiting for a quick match."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.guests import ensure_user, signed_in
from accounts.models import User
from lounge.hall import activity, preferences, quick_match
from lounge.hall.forms import TermsForm
from lounge.hall.views import waiting
from lounge.lib.htmx import HtmxRequest
from lounge.lib.idempotency import idempotent
from lounge.lib.limits import address
from lounge.tables.finding.seats import live_seat_of
from lounge.tables.views.decorators import takes_a_seat


@require_http_methods(["GET", "POST"])
@never_cache
@takes_a_seat
def wait(request: HtmxRequest) -> HttpResponse:
    if request.method == "POST":
        return _join(request, ensure_user(request))
    user = signed_in(request)
    if user is None:
        return waiting.go(request, reverse("hall:lounge"))
    waited = quick_match.poll(user)
    if table := _table_of(user):
        if not activity.is_playing_the_house(user):
            quick_match.leave(user)
        return waiting.go(request, table)
    if waited is None:
        return waiting.go(request, reverse("hall:lounge"))
    if waited.so_far > quick_match.GIVE_UP_AFTER:
        quick_match.leave(user)
        messages.info(request, _("Nobody came for a quick match. Try again, or play the house."))
        return waiting.go(request, reverse("hall:lounge"))
    is_long = waited.so_far >= quick_match.OFFER_HOUSE_AFTER
    state = "asking" if waited.offer_is_out else "offered" if is_long else "looking"
    if request.htmx and state == request.GET.get("shown", "looking"):
        return HttpResponse(status=204)
    context = {"state": state, "seeker": waited.seeker, "chosen": preferences.choices_of(user)}
    return waiting.page(
        request, "hall/waiting.html" if request.htmx else "hall/quick.html", context
    )


@require_POST
@takes_a_seat
def take_match(request: HttpRequest) -> HttpResponse:
    """The answer to an offer, from a game with the house."""
    if (user := signed_in(request)) is None:
        return redirect("hall:lounge")
    if quick_match.take_offer(user):
        return redirect("hall:quick")
    messages.info(request, _("They have just gone, so nothing has changed."))
    return redirect(_table_of(user) or "/")


@require_POST
@idempotent
def leave(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if table := user and quick_match.stop_looking(user):
        messages.info(request, _("You had been matched already, and the cards are dealt."))
        return redirect(table)
    return redirect("hall:lounge")


def _join(request: HttpRequest, user: User) -> HttpResponse:
    ticks = TermsForm(request.POST).ticks()
    head_to_head, rated = ticks["head_to_head"], not ticks["unrated"]
    quick_match.join(user, address(request), head_to_head=head_to_head, rated=rated)
    preferences.remember_table(user, request.POST)
    preferences.change(user, **ticks)
    return redirect("hall:quick")


def _table_of(user: User) -> str | None:
    seat = live_seat_of(user)
    return seat.table.get_absolute_url() if seat else None
