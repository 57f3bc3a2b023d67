from datetime import date
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import zones
from accounts.guests import signed_in
from lounge.lib import links
from lounge.solo import cloths, dealing, scorelines
from lounge.solo.daily import choosing, deals, results
from lounge.solo.deals import attempts
from lounge.solo.pages import page_that_deals, player_for


def _deal(request: HttpRequest) -> HttpResponse:
    game = deals.begin(player_for(request))
    if game.ended_at is None:
        return redirect(game.table)
    text = _("You have had today’s deal. There is a new one at midnight, %(city)s time.")
    messages.info(request, text % {"city": zones.city(zones.of(None))})
    return redirect("solo:daily")


@page_that_deals(_deal)
def page(request: HttpRequest) -> HttpResponse:
    return _show(request, timezone.localdate())


@require_safe
@never_cache
def one_day(request: HttpRequest, written: str) -> HttpResponse:
    try:
        day = date.fromisoformat(written)
    except ValueError:
        raise Http404("There is no such day") from None
    return _show(request, day)


def _show(request: HttpRequest, day: date) -> HttpResponse:
    user, today, deal = signed_in(request), timezone.localdate(), deals.of(day)
    if not (deal or day == today):
        raise Http404("Nobody played a deal that day")
    lineup = deal.lineup if deal else choosing.lineup_for(day)
    game, days = attempts.game_of(user, deal), results.days_played(user) if user else set()
    own = game.dealt_in[dealing.SEAT] if game and game.ended_at else None
    week = results.week(user, today)
    context: dict[str, Any] = {
        "day": day,
        "is_today": day == today,
        "ends_at": deals.end_of(day),
        "lineup": lineup,
        "game": game,
        "outcome": own and scorelines.yours(own),
        "streak": results.streak(days, today),
        "week": week,
        "last_replay": next((one for one in reversed(week) if one.replay_key), None),
        "cloth": cloths.chosen_by(user.pk) if user else "",
    }
    if deal and (own or day != today):
        context["others"] = results.everyone_else(deal, own)
    else:
        context["opponents"] = dealing.opponents(lineup)
        context["finished"] = deal and results.finishers(deal).count()
    if deal and own and own.place:
        path = reverse("solo:daily") if day == today else deal.get_absolute_url()
        lines = results.lines_to_share(deal, day, own, results.streak(days, day))
        context["to_share"] = "\n".join([*lines, links.origin_of(request) + path])
    return render(request, "solo/daily.html", context)
