"""The staff's pages about the boards: farming, and the champions as a spreadsheet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from datetime import date

from django.contrib import admin, messages
from django.contrib.auth.decorators import permission_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import User
from lounge.champions import boards
from lounge.champions.admin import WinAdmin
from lounge.champions.models import Win
from lounge.champions.voiding import LONGEST_REASON
from lounge.desk import farming, log
from lounge.desk.forms import DayForm, RangeForm, VoidingForm
from lounge.lib.queues import yielding_gil
from lounge.lib.spreadsheets import csv_response

COLUMNS = ["place", "name", "wins", "last win", "player id", "account"]


@admin.site.admin_view
@permission_required("champions.view_win", raise_exception=True)
@require_http_methods(["GET", "HEAD", "POST"])
def suspects(request: HttpRequest) -> HttpResponse:
    chooser = DayForm({"day": request.GET.get("day") or timezone.localdate()})
    day = chooser.cleaned_data["day"] if chooser.is_valid() else None
    if day and request.method == "POST" and _void_chosen(request, day):
        return redirect(request.get_full_path())
    context = {
        **admin.site.each_context(request),
        "title": "Farming",
        "chooser": chooser,
        "day": day,
        "suspects": farming.suspects(day) if day else [],
        "longest_reason": LONGEST_REASON,
    }
    return TemplateResponse(request, "admin/desk/farming.html", context)


def _void_chosen(request: HttpRequest, day: date) -> bool:
    if not request.user.has_perm("champions.change_win"):
        raise PermissionDenied
    ids = [pk for pk in request.POST.getlist("win") if pk.isdecimal() and len(pk) < 19]
    form = VoidingForm(request.POST)
    if not (ids and form.is_valid()):
        messages.error(request, "Tick some wins and give a short reason. Nothing was voided.")
        return False
    reason, listing = form.cleaned_data["reason"], WinAdmin(Win, admin.site)
    chosen = list(Win.objects.filter(pk__in=ids, day=day).select_related("user"))
    voided = listing.void_and_log(request, chosen, reason)
    for winner, count in Counter(win.user for win in voided).items():
        log.write(request, winner, f"Voided {count} of their wins of {day}: {reason}")
    return True


@admin.site.admin_view
@permission_required("champions.view_win", raise_exception=True)
@require_safe
def spreadsheet(request: HttpRequest) -> HttpResponse:
    form = RangeForm(request.GET or None, initial={"first": timezone.localdate()})
    if form.is_valid():
        first, last = form.cleaned_data["first"], form.cleaned_data["last"]
        days = first if first == last else f"{first}-to-{last}"
        return csv_response(f"champions-{days}.csv", COLUMNS, _rows(first, last))
    context = {**admin.site.each_context(request), "title": "Champions as CSV", "form": form}
    return TemplateResponse(request, "admin/desk/spreadsheet.html", context)


def _rows(first: date, last: date) -> Iterator[list[object]]:
    for place, row in enumerate(yielding_gil(boards.between(first, last)), 1):
        pk, username, nickname, is_guest, total, at = row
        name = User(username=username, nickname=nickname, is_guest=is_guest).name
        last_win = timezone.localtime(at).replace(microsecond=0, tzinfo=None)
        yield [place, name, total, last_win, pk, "guest" if is_guest else "member"]
