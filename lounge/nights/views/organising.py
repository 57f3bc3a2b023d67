"""Making a night, and the organiser's controls."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from accounts import names
from accounts.guests import signed_in
from lounge.lib.limits import RateLimit
from lounge.lib.views import form_page, posted
from lounge.nights import listing, organising
from lounge.nights.forms import NightForm
from lounge.nights.models import Entrant, Night
from lounge.nights.views.decorators import organiser_view

NEW_NIGHTS = RateLimit(
    "new-nights", 30, 60 * 60, gettext_lazy("You have made a lot of nights. Try again later.")
)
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


@require_safe
@organiser_view
def manage(request: HttpRequest, night: Night) -> HttpResponse:
    if night.ended_at:
        return redirect(night)
    entrants = night.entrants.exclude(user=None).select_related("user")
    by_name = sorted(entrants, key=lambda entrant: names.outline(str(entrant)))
    context = {
        "night": night,
        "players": [one for one in by_name if one.status != Entrant.Status.REMOVED],
        "removed": [one for one in by_name if one.status == Entrant.Status.REMOVED],
    }
    return render(request, "nights/manage.html", context)


@require_POST
@organiser_view
def start(request: HttpRequest, night: Night) -> HttpResponse:
    organising.start(night, request.POST.get("round", ""), signed_in(request))
    return redirect(night)


@require_POST
@organiser_view
def set_paused(request: HttpRequest, night: Night, paused: bool) -> HttpResponse:
    organising.set_paused(night, paused, signed_in(request))
    return redirect(night)


@require_POST
@organiser_view
def end_early(request: HttpRequest, night: Night) -> HttpResponse:
    organising.end_early(night, with_final="final" in request.POST, by=signed_in(request))
    return redirect(night)


@require_POST
@organiser_view
def cancel(request: HttpRequest, night: Night) -> HttpResponse:
    organising.cancel(night, signed_in(request))
    return redirect(night)


@require_POST
@organiser_view
def run_again(request: HttpRequest, night: Night) -> HttpResponse:
    NEW_NIGHTS.check(request.user.pk)
    following = organising.run_again(night)
    messages.success(request, _("The next night is set. It has a new link, so share this one."))
    return redirect(following)


@require_POST
@organiser_view
def remove(request: HttpRequest, night: Night, number: int) -> HttpResponse:
    organising.remove(night, number, signed_in(request))
    return redirect("nights:manage", night.code)


@require_POST
@organiser_view
def let_back(request: HttpRequest, night: Night, number: int) -> HttpResponse:
    organising.let_back(night, number, signed_in(request))
    return redirect("nights:manage", night.code)
