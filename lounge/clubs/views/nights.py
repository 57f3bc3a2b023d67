"""A club's nights: planning them, and the calendar that follows them."""

from collections.abc import Iterator
from datetime import timedelta

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from icalendar import Event

from lounge.clubs import finding, schedule, weeks
from lounge.clubs.forms import NightForm, StartForm
from lounge.clubs.models import Club, Membership
from lounge.clubs.views.decorators import inside_view, organiser_view
from lounge.clubs.views.organising import CHANGES
from lounge.clubs.weeks import Week
from lounge.lib.errors import RefusedError
from lounge.lib.links import origin_of
from lounge.lib.views import form_page, posted
from lounge.nights import calendars
from lounge.nights.models import Night

PAST_NIGHTS = 10
KEPT_IN_THE_CALENDAR = timedelta(days=30)


@form_page
@inside_view
def plan(request: HttpRequest, club: Club, own: Membership) -> HttpResponse:
    assert own.user
    form = NightForm(club, own.user, posted(request))
    try:
        if own.organises and form.is_valid():
            CHANGES.check(club.pk)
            schedule.set_night(club, form.night, own.user)
            return redirect(club)
    except RefusedError as refusal:
        form.add_error("starts", str(refusal))
    past = finding.nights(club).filter(phase=Night.Phase.OVER)
    context = {
        "club": club,
        "own": own,
        "form": form,
        "to_come": weeks.coming(club),
        "past": past.order_by("-started_at")[:PAST_NIGHTS],
        "origin": origin_of(request),
    }
    status = 200 if not form.is_bound else 400 if own.organises else 403
    return render(request, "clubs/nights.html", context, status=status)


@form_page
@organiser_view
def move(request: HttpRequest, club: Club, own: Membership, number: int) -> HttpResponse:
    assert own.user
    week = _week(request, club, number)
    schedule.check_waiting(week)
    form = StartForm(club, own.user, posted(request))
    try:
        if form.is_valid():
            CHANGES.check(club.pk)
            to, weekly = form.cleaned_data["starts"], form.cleaned_data["weekly"]
            schedule.move(club, week, to, own.user, with_later_ones=weekly)
            return redirect("clubs:nights", club.code)
    except RefusedError as refusal:
        form.add_error("starts", str(refusal))
    form.initial["starts"] = timezone.make_naive(week.starts_at, club.tzinfo)
    context = {"club": club, "week": week, "night": week.night, "form": form}
    return render(request, "clubs/move.html", context, status=400 if form.is_bound else 200)


@require_POST
@organiser_view
def call_off(request: HttpRequest, club: Club, own: Membership, number: int) -> HttpResponse:
    week = _week(request, club, number)
    if week.later or week.night.phase != Night.Phase.CANCELLED:
        schedule.check_waiting(week)
        CHANGES.check(club.pk)
        schedule.call_off(week.stored(), own.user, for_good="for_good" in request.POST)
    return redirect("clubs:nights", club.code)


@require_POST
@organiser_view
def put_back(request: HttpRequest, club: Club, own: Membership, number: int) -> HttpResponse:
    assert own.user
    CHANGES.check(club.pk)
    schedule.put_back(club, get_object_or_404(finding.nights(club), pk=number), own.user)
    return redirect("clubs:nights", club.code)


@require_safe
@never_cache
def calendar(request: HttpRequest, key: str) -> HttpResponse:
    """Each person has an address of their own, which stops working when they leave."""
    club = get_object_or_404(Membership.objects.current().active(), calendar_key=key).club
    entries = _entries(club, origin_of(request) + club.get_absolute_url())
    return HttpResponse(
        calendars.file(entries, name=club.name), content_type="text/calendar; charset=utf-8"
    )


def _week(request: HttpRequest, club: Club, number: int) -> Week:
    if (later := request.GET.get("later", "0")) not in map(str, range(weeks.WEEKS_AHEAD)):
        raise Http404
    return weeks.find(get_object_or_404(finding.nights(club), pk=number), int(later))


def _entries(club: Club, link: str) -> Iterator[Event]:
    recent = finding.nights(club).filter(starts_at__gt=timezone.now() - KEPT_IN_THE_CALENDAR)
    for week in sorted({*map(Week, recent), *weeks.coming(club)}, key=lambda one: one.starts_at):
        uid = f"{week.night.code}-{week.starts_at:%Y%m%d}" if week.later else ""
        yield calendars.entry(week.night, week.starts_at, link, uid)
