"""Accepting or declining an invitation, and blocking its sender."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_POST

from accounts.guests import signed_in
from lounge.hall import asking, blocks
from lounge.hall.forms import PersonForm
from lounge.hall.invitations import Invitation
from lounge.hall.models import Block, Outcome, Request
from lounge.lib.errors import RefusedError
from lounge.lib.htmx import HtmxRequest
from lounge.lib.views import View
from lounge.tables import actions
from lounge.tables.kinds import kind_of
from lounge.tables.seating import SeatedElsewhereError
from lounge.tables.views.decorators import reply, takes_a_seat

OVER = gettext_lazy("That invitation has run out.")


def answers(view: Callable[[HtmxRequest, Request], HttpResponse]) -> View:
    """Turn `number` into one of the visitor's own invitations."""

    @require_POST
    @wraps(view)
    def wrapped(request: HtmxRequest, number: int) -> HttpResponse:
        user = signed_in(request)
        mine = user and Invitation.all().filter(pk=number, recipient=user).first()
        return view(request, mine) if mine else reply(request, str(OVER), "/")

    return wrapped


@takes_a_seat
@answers
def accept(request: HtmxRequest, invitation: Request) -> HttpResponse:
    # One already accepted comes back here on a second tap.
    is_usable = invitation.outcome in ("", Outcome.ACCEPTED) and invitation.asker.is_active
    if not is_usable or invitation.declined_at or invitation.expires_at <= timezone.now():
        return reply(request, str(OVER), "/")
    table, user = invitation.table, invitation.recipient
    # Someone seated elsewhere is asked first, and until they choose it is not accepted.
    with transaction.atomic():
        asking.accept([invitation])
        if table and not kind_of(table).turns_away(user):
            try:
                actions.sit(table, user)
            except SeatedElsewhereError:
                raise
            except RefusedError as refusal:
                messages.info(request, str(refusal))
    return redirect(invitation.about)


@answers
def decline(request: HtmxRequest, invitation: Request) -> HttpResponse:
    asking.decline([invitation])
    return redirect("hall:lounge")


@answers
def block(request: HtmxRequest, invitation: Request) -> HttpResponse:
    blocks.add(invitation.recipient_id, invitation.asker.pk)
    return reply(
        request,
        _("You will see no more invitations from %(name)s.") % {"name": invitation.asker.name},
        "/",
    )


@require_http_methods(["GET", "POST"])
def blocked(request: HtmxRequest) -> HttpResponse:
    """Whom the visitor has blocked. A POST unblocks one of them."""
    user = signed_in(request)
    theirs = Block.objects.filter(user=user) if user else Block.objects.none()
    if request.method == "GET":
        listed = theirs.select_related("blocked").order_by("pk")
        return render(request, "hall/blocked.html", {"blocks": listed})
    form = PersonForm(request.POST)
    if form.is_valid():
        theirs.filter(blocked=form.cleaned_data["person"]).delete()
    return redirect("hall:blocked")
