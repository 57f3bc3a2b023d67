from __future__ import annotations

from datetime import date, timedelta
from typing import Any

from django.conf import settings
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.guests import signed_in
from lounge.champions import rendering
from lounge.champions.boards import Board, Row
from lounge.lib.htmx import HtmxRequest
from lounge.realtime.regions import digest

ROWS = 50
DAY = timedelta(days=1)


@require_safe
def today(request: HtmxRequest) -> HttpResponse:
    return _page(request, Board.today())


@require_safe
def day(request: HtmxRequest, written: str) -> HttpResponse:
    try:
        chosen = date.fromisoformat(written)
    except ValueError:
        raise Http404("There is no such day") from None
    if not date.min < chosen <= timezone.localdate():
        raise Http404("That day has no board")
    return _page(request, Board.day(chosen))


@require_safe
def week(request: HtmxRequest) -> HttpResponse:
    return _page(request, Board.week(timezone.localdate()))


@require_safe
def all_time(request: HtmxRequest) -> HttpResponse:
    return _page(request, Board.all_time())


def _page(request: HtmxRequest, board: Board) -> HttpResponse:
    user, now = signed_in(request), timezone.localdate()
    leaders = board.top(ROWS)
    rank = board.rank_of(user) if user else None
    if user and rank and rank.place > ROWS:
        leaders += (Row(rank.place, user.pk, user.name, user.avatar, rank.wins),)
    shown_day = board.first_day if board.first_day == board.last_day else None
    context: dict[str, Any] = {
        "board": board,
        "is_over": board.last_day < now,
        "yesterday": now - DAY,
        "day_before": shown_day and shown_day - DAY,
        "day_after": shown_day and shown_day + DAY,
        "rows": rendering.rows(leaders, user.pk if user else None),
        "own_place": rank and rendering.own_place(rank),
        "cap": settings.WHOT_WINS_PER_OPPONENT,
        "city": settings.TIME_ZONE.rpartition("/")[2].replace("_", " "),
    }
    context["shown"] = digest(repr(context))
    if not request.htmx:
        return render(request, "champions/board.html", context)
    if request.GET.get("shown") == context["shown"]:
        return HttpResponse(status=204)
    return render(request, "champions/standings.html", context)
