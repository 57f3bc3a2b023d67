"""Sending a challenge, waiting for its answer, and accepting one."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts import notices
from accounts.guests import ensure_user, signed_in
from accounts.models import User
from lounge.hall import activity, challenges, invitations, playmates
from lounge.hall.challenges import Challenge
from lounge.hall.forms import TermsForm
from lounge.hall.models import Follow, Outcome
from lounge.hall.notices import ChallengeEnded
from lounge.hall.views import waiting
from lounge.lib import links
from lounge.lib.errors import RefusedError, TryAgainError
from lounge.lib.htmx import HtmxRequest
from lounge.lib.idempotency import idempotent
from lounge.tables.finding.seats import live_seat_of
from lounge.tables.seating import SeatedElsewhereError
from lounge.tables.views.decorators import reply, takes_a_seat


@require_http_methods(["GET", "POST"])
@never_cache
@takes_a_seat
def challenge(request: HtmxRequest, pk: int) -> HttpResponse:
    """The ways to play with one person, or the waiting page while a challenge is open."""
    rival, user = get_object_or_404(User, pk=pk, is_active=True), signed_in(request)
    if request.method == "POST":
        rated = not TermsForm(request.POST).ticks()["unrated"]
        return _send(request, ensure_user(request), rival, rated=rated)
    if user is None:
        return _form(request, rival)
    mine, answering = challenges.open_one(user, rival), bool(challenges.open_one(rival, user))
    if mine and mine.declined_at and not answering:
        mine = None
    if table := (mine and challenges.poll(mine)) or challenges.table_of(user, rival):
        return waiting.go(request, table.get_absolute_url())
    if mine is None:
        return _form(request, rival, user)
    if request.htmx:
        return HttpResponse(status=204)
    context = {
        "player": rival,
        "challenge": mine,
        "answering": answering,
        "mate": playmates.one(user, rival),
        "warning": activity.is_playing_the_house(user) and activity.WOULD_END,
    }
    return waiting.page(request, "hall/challenged.html", context)


@require_POST
@takes_a_seat
def accept(request: HtmxRequest, number: int) -> HttpResponse:
    user = signed_in(request)
    theirs = Challenge.all().filter(pk=number, recipient=user).first() if user else None
    if user and theirs:
        if table := challenges.table_of(user, theirs.asker):
            return redirect(table)
        if Challenge.all().open().contains(theirs):
            return _send(request, user, theirs.asker, rated=theirs.details["rated"])
    seat = live_seat_of(user) if user else None
    return reply(
        request, _("That challenge is over."), seat.table.get_absolute_url() if seat else "/"
    )


@require_POST
@idempotent
def cancel(request: HtmxRequest, pk: int) -> HttpResponse:
    rival = get_object_or_404(User, pk=pk)
    if user := signed_in(request):
        challenges.take_back(user, rival)
        if table := challenges.table_of(user, rival):
            return reply(
                request,
                _("%(name)s had just accepted.") % {"name": rival.name},
                table.get_absolute_url(),
            )
    return redirect("hall:lounge")


def _send(request: HtmxRequest, user: User, rival: User, *, rated: bool) -> HttpResponse:
    page = reverse("hall:challenge", args=[rival.pk])
    try:
        challenges.send(user, rival, rated=rated)
    except (SeatedElsewhereError, TryAgainError):
        raise
    except RefusedError as refusal:
        return reply(request, f"{refusal}.", page)
    return redirect(page)


def _form(request: HtmxRequest, rival: User, user: User | None = None) -> HttpResponse:
    if request.htmx:
        return waiting.go(request, request.path)
    if user == rival:
        return redirect("hall:following")
    table = playmates.table_with_room(user)
    context: dict[str, object] = {
        "player": rival,
        "mate": playmates.one(user, rival),
        "table": table,
        "table_link": table and links.origin_of(request) + table.get_absolute_url(),
        "theirs": user and challenges.open_one(rival, user),
        "may_be_rated": user and not (user.is_guest or rival.is_guest),
        "followed": user and Follow.objects.filter(user=user, followed=rival).exists(),
    }
    if user and table:
        is_seated = table.seats.filter(user=rival).exists()
        context["cannot_invite"] = is_seated or not invitations.may_go_to(user, rival)
    if user and (last := challenges.latest(user, rival)):
        context["declined"] = challenges.was_just_declined(last)
        context["ran_out"] = last.outcome in ("", Outcome.EXPIRED)
        if context["declined"] or context["ran_out"]:
            # The page says it, so the notice need not.
            notices.withdraw(user.pk, ChallengeEnded, rival)
    return render(request, "hall/challenge.html", context)
