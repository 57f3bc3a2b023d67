"""The About and Privacy pages, and dismissing an announcement."""

from __future__ import annotations

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import guests, held_names, notices
from lounge.desk import announcements, reports
from lounge.desk.models import Operator
from lounge.hall import asking, offers
from lounge.lib.htmx import HtmxRequest
from lounge.lib.querysets import compiled_once
from lounge.lib.views import next_page, set_cookie

# A migration makes the only row.
_operators = compiled_once(Operator.objects.all)


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "desk/about.html", {"operator": _operators()[0]})


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    # Read from the code that does the deleting, so that the page cannot go out of date.
    kept = {
        "request": asking.KEPT // timedelta(hours=1),
        "queue": offers.PLACE_KEPT // timedelta(minutes=1),
        "idle_guest": guests.IDLE_GUESTS_KEPT.days,
        "name": held_names.HELD_FOR.days,
        "notice": notices.KEPT_ONCE_READ.days,
        "report": reports.KEPT_ONCE_CLOSED.days,
        "session": settings.SESSION_COOKIE_AGE // (24 * 60 * 60),
        "dismissal": announcements.DISMISSALS_KEPT.days,
    }
    return render(request, "desk/privacy.html", {"operator": _operators()[0], "kept": kept})


@never_cache
@require_safe
def dismiss(request: HtmxRequest) -> HttpResponse:
    """A GET, since it only sets a cookie, and a banner pushed to a crowd can hold no CSRF token."""
    value = announcements.after_dismissing(request.COOKIES, request.GET.get("key", ""))
    response: HttpResponse
    if request.htmx:
        following = announcements.for_browser({announcements.COOKIE: value})
        response = HttpResponse(announcements.region(following))
    else:
        response = HttpResponseRedirect(next_page(request))
    set_cookie(response, announcements.COOKIE, value, announcements.DISMISSALS_KEPT, httponly=True)
    return response
