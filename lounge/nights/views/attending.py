"""Joining a night, and leaving it."""

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts import nicknames
from accounts.guests import ensure_user, signed_in
from accounts.models import User
from accounts.views.shared import CHANGES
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
    if not (form.is_valid() and (user := _enter(request, form))):
        return render(request, "nights/join.html", {"night": night, "form": form}, status=400)
    if attendance.is_near(night) and (
        seat := attendance.seats_elsewhere(night).filter(user=user).first()
    ):
        raise SeatedElsewhereError(seat)
    reminders.accept(night, [user.pk])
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
