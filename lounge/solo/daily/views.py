from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from accounts.guests import signed_in
from lounge.lib import links
from lounge.solo import cloths, dealing
from lounge.solo.daily import choosing, deals, results
from lounge.solo.pages import page_that_deals, player_for


def _deal(request: HttpRequest) -> HttpResponse:
    game = deals.begin(player_for(request))
    if game.ended_at is None:
        return redirect(game.table)
    messages.info(request, "You have had today’s deal. There is a new one at midnight.")
    return redirect("solo:daily")


@page_that_deals(_deal)
def page(request: HttpRequest) -> HttpResponse:
    user, today = signed_in(request), timezone.localdate()
    lineup = choosing.lineup_for(today)
    game = deals.game_of(user, today) if user else None
    streak = results.streak_of(user) if user else 0
    week = results.week(user, today)
    context: dict[str, Any] = {
        "today": today,
        "ends_at": deals.end_of(today),
        "lineup": lineup,
        "game": game,
        "streak": streak,
        "week": week,
        "has_replays": any(day.replay_key for day in week),
        "cloth": cloths.chosen_by(user.pk) if user else "",
    }
    if game and game.ended_at:
        own = dealing.result_of(game)
        context |= {
            "outcome": results.outcome(own, lineup.seats),
            "others": results.everyone_else(today, game, lineup.seats),
        }
        if own.place:
            link = links.origin_of(request) + reverse("solo:daily")
            lines = results.lines_to_share(today, own, lineup.seats, streak)
            context["to_share"] = "\n".join([*lines, link])
    else:
        context |= {
            "opponents": dealing.opponents(lineup),
            "finished": results.finishers(today).count(),
        }
    return render(request, "solo/daily.html", context)
