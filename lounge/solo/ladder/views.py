from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import signed_in
from lounge.home import coins
from lounge.home.models import Furniture
from lounge.lib.errors import RefusedError
from lounge.solo import cloths, dealing
from lounge.solo.ladder import climbs, progress
from lounge.solo.ladder.progress import Progress, StopStatus
from lounge.solo.ladder.stops import BY_SLUG, LEGS, leg_of
from lounge.solo.pages import page_that_deals, player_for


@require_safe
@never_cache
def trip(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    so_far = progress.of(request.user.pk)
    prizes = {item.slug: item for item in Furniture.objects.filter(is_prize=True)}
    context = {
        "trip": so_far,
        "legs": [
            (leg, [so_far.at(stop) for stop in leg.stops], prizes[leg.stops[-1].cloth])
            for leg in LEGS
        ],
        "owned": coins.owned(user) if user else [],
        "cloth": cloths.chosen_by(user.pk) if user else "",
    }
    return render(request, "solo/ladder.html", context)


def _deal(request: HttpRequest, slug: str) -> HttpResponse:
    status = _find(progress.of(request.user.pk), slug)
    if not status.open:
        return redirect(climbs.address_of(status.stop))
    return redirect(climbs.begin(player_for(request), status.stop))


@page_that_deals(_deal)
def stop(request: HttpRequest, slug: str) -> HttpResponse:
    user, so_far = signed_in(request), progress.of(request.user.pk)
    status = _find(so_far, slug)
    context = {
        "trip": so_far,
        "status": status,
        "stop": status.stop,
        "leg": leg_of(status.stop),
        "lineup": status.stop.lineup,
        "opponents": dealing.opponents(status.stop.lineup),
        "prize": climbs.prize_cloth(status.stop),
        "table": user and climbs.in_play(user, status.stop),
    }
    return render(request, "solo/stop.html", context)


@require_POST
def choose_cloth(request: HttpRequest) -> HttpResponse:
    try:
        if user := signed_in(request):
            cloths.choose(user, request.POST.get("cloth", ""))
    except RefusedError as refusal:
        messages.warning(request, str(refusal))
        return redirect("solo:ladder")
    return redirect(reverse("solo:ladder", fragment="cloths"))


def _find(so_far: Progress, slug: str) -> StopStatus:
    if slug not in BY_SLUG:
        raise Http404
    return so_far.at(BY_SLUG[slug])
