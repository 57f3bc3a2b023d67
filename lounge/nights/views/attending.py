"""A night's page and its wall, and coming and going."""

from __future__ import annotations

import time

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts import nicknames
from accounts.guests import ensure_user, signed_in
from accounts.models import User
from accounts.views.shared import CHANGES
from lounge.lib.htmx import HtmxRequest
from lounge.nights import asking, attendance, calendars, points
from lounge.nights.forms import JoinForm
from lounge.nights.models import Night
from lounge.nights.screens import page
from lounge.nights.screens.wall import Wall
from lounge.nights.views.decorators import night_view
from lounge.realtime import polling
from lounge.realtime.regions import Screen
from lounge.tables.finding.links import origin_of
from lounge.tables.seating import SeatedElsewhereError
from lounge.tables.views.decorators import takes_a_seat

# With no script the page reloads itself, but seldom under somebody who is typing their name.
REFRESH_SECONDS = 8
SLOW_REFRESH_SECONDS = 60


@require_safe
@night_view
def night_page(request: HtmxRequest, night: Night) -> HttpResponse:
    if request.path != night.get_absolute_url():
        return redirect(night)
    if user_id := request.user.pk:
        attendance.note_page_load(night, user_id)
    screen = page.Screens(night, origin_of(request), [user_id]).of(user_id)
    is_in = bool(user_id) and attendance.playing(night).filter(user=user_id).exists()
    return _live(
        request,
        "nights/night.html",
        night,
        screen,
        minutes=calendars.minutes(night),
        limit=round(night.time_limit.total_seconds() / 60),
        scales=points.BY_PLACE,
        refresh=REFRESH_SECONDS if is_in else SLOW_REFRESH_SECONDS,
    )


@require_safe
@night_view
def wall(request: HtmxRequest, night: Night) -> HttpResponse:
    return _live(request, "nights/wall.html", night, Wall(night.code).screen())


@require_POST
@night_view
@takes_a_seat
def join(request: HttpRequest, night: Night) -> HttpResponse:
    attendance.check_open(night, signed_in(request))
    form = JoinForm(night, signed_in(request), request.POST)
    if not (form.is_valid() and (user := _enter(request, form))):
        return render(request, "nights/join.html", {"night": night, "form": form}, status=400)
    if attendance.is_near(night) and (
        seat := attendance.seats_elsewhere(night).filter(user=user).first()
    ):
        raise SeatedElsewhereError(seat)
    asking.withdraw(night, [user.pk])
    return redirect(night)


def _enter(request: HttpRequest, form: JoinForm) -> User | None:
    """None, with the reason on the form, if their name is taken by now."""
    user, name = ensure_user(request), form.cleaned_data["name"]
    try:
        if name and name != user.nickname:
            CHANGES.check(user.pk)
            nicknames.change(user, name)
        attendance.join(form.night, user)
    except ValidationError as refusal:
        form.add_error("name", refusal)
        return None
    return user


@require_POST
@night_view
def leave(request: HttpRequest, night: Night) -> HttpResponse:
    if user := signed_in(request):
        attendance.withdraw(night, user)
    return redirect(night)


def _live(
    request: HtmxRequest, template: str, night: Night, screen: Screen, **more: object
) -> HttpResponse:
    if request.htmx:
        return polling.answer(request, screen)
    context = {
        "night": night,
        "regions": screen.regions,
        "seen": polling.digests(screen),
        "now": round(time.time() * 1000),
        "origin": origin_of(request),
    }
    return render(request, template, context | more)
