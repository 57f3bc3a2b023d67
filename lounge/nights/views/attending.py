"""Joining a night, and leaving it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.guests import signed_in
from lounge.nights import attendance, reminders
from lounge.nights.forms import JoinForm
from lounge.nights.models import Night
from lounge.nights.views.decorators import night_view
from lounge.tables.seating import SeatedElsewhereError
from lounge.tables.views.decorators import takes_a_seat


@require_POST
@night_view
@takes_a_seat
def join(request: HttpRequest, night: Night) -> HttpResponse:
    attendance.check_open(night, signed_in(request))
    form = JoinForm(night, signed_in(request), request.POST)
    if (user := form.enter(request)) is None:
        return render(request, "nights/join.html", {"night": night, "form": form}, status=400)
    if attendance.is_near(night) and (
        seat := attendance.seats_elsewhere(night).filter(user=user).first()
    ):
        raise SeatedElsewhereError(seat)
    reminders.accept(night, [user.pk])
    return redirect(night)


@require_POST
@night_view
def leave(request: HttpRequest, night: Night) -> HttpResponse:
    if user := signed_in(request):
        attendance.withdraw(night, user)
    return redirect(night)
