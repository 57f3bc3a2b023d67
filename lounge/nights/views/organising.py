"""The organiser's controls."""

from __future__ import annotations

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts import names
from accounts.guests import signed_in
from lounge.nights import organising
from lounge.nights.models import Entrant, Night
from lounge.nights.views.decorators import organiser_view
from lounge.nights.views.making import NEW_NIGHTS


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
    organising.start(night, request.POST.get("round", ""))
    return redirect(night)


@require_POST
@organiser_view
def pause(request: HttpRequest, night: Night) -> HttpResponse:
    organising.set_paused(night, True)
    return redirect(night)


@require_POST
@organiser_view
def resume(request: HttpRequest, night: Night) -> HttpResponse:
    organising.set_paused(night, False)
    return redirect(night)


@require_POST
@organiser_view
def end_early(request: HttpRequest, night: Night) -> HttpResponse:
    organising.end_early(night, with_final="final" in request.POST)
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
    messages.success(request, "The next night is set. It has a new link, so share this one.")
    return redirect(following)


@require_POST
@organiser_view
def remove(request: HttpRequest, night: Night, number: int) -> HttpResponse:
    organising.remove(night, number)
    return redirect("nights:manage", night.code)


@require_POST
@organiser_view
def let_back(request: HttpRequest, night: Night, number: int) -> HttpResponse:
    organising.let_back(night, number)
    return redirect("nights:manage", night.code)
