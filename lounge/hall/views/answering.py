"""Accepting, declining and blocking."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from accounts.guests import signed_in
from lounge.hall import invitations
from lounge.hall.forms import PersonForm
from lounge.hall.models import Block, Invitation
from lounge.lib.errors import RefusedError
from lounge.lib.htmx import HtmxRequest
from lounge.tables import seating
from lounge.tables.kinds import kind_of
from lounge.tables.seating import SeatedElsewhereError
from lounge.tables.views.decorators import View, reply, takes_a_seat

OVER = "That invitation has run out."


def answers(view: Callable[[HtmxRequest, Invitation], HttpResponse]) -> View:
    """Turn `number` into one of the visitor's own invitations."""

    @require_POST
    @wraps(view)
    def wrapped(request: HtmxRequest, number: int) -> HttpResponse:
        user = signed_in(request)
        mine = user and Invitation.objects.filter(pk=number, recipient=user).first()
        return view(request, mine) if mine else reply(request, OVER, "/")

    return wrapped


@takes_a_seat
@answers
def accept(request: HtmxRequest, invitation: Invitation) -> HttpResponse:
    # One already accepted comes back here on a second tap.
    standing = invitations.unexpired().filter(pk=invitation.pk, sender__is_active=True)
    if not standing.exclude(answer=Invitation.Answer.DECLINED).exists():
        return reply(request, OVER, "/")
    table, user = invitation.table, invitation.recipient
    # Someone seated elsewhere is asked first, and until they choose it is not accepted.
    with transaction.atomic():
        invitations.accept(invitation)
        if table and not kind_of(table).turns_away(user):
            try:
                seating.sit(table, user)
            except SeatedElsewhereError:
                raise
            except RefusedError as refusal:
                messages.info(request, str(refusal))
    return redirect(invitation.address)


@answers
def decline(request: HtmxRequest, invitation: Invitation) -> HttpResponse:
    invitations.decline(invitation)
    return redirect("hall:lounge")


@answers
def block(request: HtmxRequest, invitation: Invitation) -> HttpResponse:
    invitations.block(invitation)
    return reply(request, f"You will see no more invitations from {invitation.sender.name}.", "/")


@require_http_methods(["GET", "POST"])
def blocked(request: HtmxRequest) -> HttpResponse:
    """Whom the visitor has blocked. A POST lets one of them off."""
    user = signed_in(request)
    blocks = Block.objects.filter(user=user) if user else Block.objects.none()
    if request.method == "GET":
        listed = blocks.select_related("blocked").order_by("pk")
        return render(request, "hall/blocked.html", {"blocks": listed})
    form = PersonForm(request.POST)
    if form.is_valid():
        blocks.filter(blocked=form.cleaned_data["person"]).delete()
    return redirect("hall:blocked")
