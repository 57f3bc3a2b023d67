"""A club's nights: planning them, and the calendar that follows them."""

from collections.abc import Iterator
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from icalendar import Event

from lounge.clubs import finding, schedule
from lounge.clubs.forms import NightForm, StartForm
from lounge.clubs.models import Club, Membership
from lounge.clubs.views.decorators import inside_view, organiser_view
from lounge.clubs.views.organising import CHANGES
from lounge.lib.errors import RefusedError
from lounge.lib.links import origin_of
from lounge.lib.views import form_page, posted
from lounge.nights import calendars, repeats
from lounge.nights.models import Night

PAST_NIGHTS = 10
WEEKS_IN_THE_CALENDAR = 12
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
    nights = finding.nights(club)
    context = {
        "club": club,
        "own": own,
        "form": form,
        "to_come": nights.unfinished().order_by("starts_at"),
        "past": nights.filter(phase=Night.Phase.OVER).order_by("-pk")[:PAST_NIGHTS],
        "origin": origin_of(request),
    }
    status = 200 if not form.is_bound else 400 if own.organises else 403
    return render(request, "clubs/nights.html", context, status=status)


@form_page
@organiser_view
def move(request: HttpRequest, club: Club, own: Membership, number: int) -> HttpResponse:
    assert own.user
    night = get_object_or_404(finding.nights(club), pk=number)
    schedule.check_waiting(night)
    form = StartForm(club, own.user, posted(request))
    if form.is_valid():
        CHANGES.check(club.pk)
        to, weekly = form.cleaned_data["starts"], form.cleaned_data["weekly"]
        schedule.move(club, night, to, own.user, with_later_ones=weekly)
        return redirect(club)
    if night.starts_at:
        form.initial["starts"] = timezone.make_naive(night.starts_at, club.tzinfo)
    context = {"club": club, "night": night, "form": form}
    return render(request, "clubs/move.html", context, status=400 if form.is_bound else 200)


@require_POST
@organiser_view
def call_off(request: HttpRequest, club: Club, own: Membership, number: int) -> HttpResponse:
    night = get_object_or_404(finding.nights(club), pk=number)
    if night.phase != Night.Phase.CANCELLED:
        schedule.check_waiting(night)
        CHANGES.check(club.pk)
        schedule.call_off(night, own.user, for_good="for_good" in request.POST)
    return redirect(club)


@require_safe
@never_cache
def calendar(request: HttpRequest, key: str) -> HttpResponse:
    """Each person has an address of their own, which stops working when they leave."""
    club = get_object_or_404(Membership.objects.current().active(), calendar_key=key).club
    entries = _entries(club, origin_of(request) + club.get_absolute_url())
    return HttpResponse(
        calendars.file(entries, name=club.name), content_type="text/calendar; charset=utf-8"
    )


def _entries(club: Club, link: str) -> Iterator[Event]:
    recent = finding.nights(club).filter(starts_at__gt=timezone.now() - KEPT_IN_THE_CALENDAR)
    for night in recent.order_by("starts_at"):
        assert night.starts_at
        yield calendars.entry(night, night.starts_at, link)
        # Only the next night of a series is stored, so the weeks after it are worked out.
        if night.repeat and night.phase == Night.Phase.WAITING:
            first = repeats.next_start(night, repeats.WEEK)
            for week in range(WEEKS_IN_THE_CALENDAR):
                at = first + week * repeats.WEEK
                yield calendars.entry(night, at, link, uid=f"{night.code}-{at:%Y%m%d}")
