"""Saying that a notice has been seen or read."""

from django.http import HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_POST

from accounts import notices
from lounge.lib.htmx import HtmxRequest
from lounge.lib.views import next_page


@require_POST
def read_notice(request: HtmxRequest) -> HttpResponse:
    wanted = request.POST.get("open") or request.POST.get("notice")
    for notice in notices.waiting_for(request):
        if str(notice.pk) == wanted:
            notices.mark_read(notice)
            if "open" in request.POST and notice.event and (link := notice.event.link()):
                return HttpResponseRedirect(link)
    return after_notice(request)


@require_POST
def saw_notice(request: HtmxRequest) -> HttpResponse:
    """The person has a page in view, so their phone need not be alerted."""
    notices.waiting_for(request).filter(alerting=True).update(alerting=False)
    return HttpResponse(status=204)


def after_notice(request: HtmxRequest) -> HttpResponse:
    """The answer to a notice's button: the next notice, or the page that it was on."""
    if request.htmx:
        return HttpResponse(notices.region_of(notices.first_for(request)))
    return HttpResponseRedirect(next_page(request))
