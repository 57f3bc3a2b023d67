"""The list of nights, and the form that makes one."""

from __future__ import annotations

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.guests import signed_in
from lounge.lib.limits import RateLimit
from lounge.lib.views import form_page, posted
from lounge.nights import listing
from lounge.nights.forms import NightForm

NEW_NIGHTS = RateLimit("new-nights", 30, 60 * 60, "You have made a lot of nights. Try again later.")
SHOWN = 10


@form_page
def nights(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    member = None if user is None or user.is_guest else user
    form, status = NightForm(member, posted(request)), 200
    if form.is_bound:
        if member and form.is_valid():
            NEW_NIGHTS.check(member.pk)
            return redirect(form.save())
        status = 400 if member else 403
    own = list(listing.of(user).with_players()[:SHOWN]) if user else []
    coming = listing.coming().exclude(pk__in=[night.pk for night in own]).with_players()
    context = {"form": form, "is_member": member is not None, "own": own, "coming": coming[:SHOWN]}
    return render(request, "nights/nights.html", context, status=status)
