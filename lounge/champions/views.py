from datetime import date, timedelta
from typing import Any

from django.conf import settings
from django.http import Http404
from django.utils import timezone

from accounts import zones
from lounge.champions import rendering
from lounge.champions.boards import Board, Row, Span
from lounge.realtime.pages import LivePage, Visitor
from lounge.realtime.regions import Screen
from lounge.realtime.templates import render

ROWS = 50
DAY = timedelta(days=1)


class BoardPage(LivePage):
    template = "champions/board.html"
    # A board changes seldom, and working out each viewer's rank for a hidden tab would be wasted.
    has_socket = False
    poll_seconds = 10

    def __init__(self, visitor: Visitor, span: str = Span.DAY, written: str = "") -> None:
        super().__init__(visitor)
        if span == Span.ALL_TIME:
            self.board = Board.all_time()
        elif span == Span.WEEK:
            self.board = Board.week(timezone.localdate())
        else:
            self.board = Board.day(_read_day(written)) if written else Board.today()

    def screen(self) -> Screen:
        user, leaders = self.visitor.user, self.board.top(ROWS)
        rank = self.board.rank_of(user) if user else None
        if user and rank and rank.place > ROWS:
            leaders += (Row(rank.place, user.pk, user.name, user.avatar, rank.wins),)
        values = {
            "rows": rendering.rows(leaders, self.visitor.user_id),
            "own_place": rank and rendering.own_place(rank),
        }
        return Screen({"board": render("champions/leaders.html", self.context() | values)})

    def context(self) -> dict[str, Any]:
        board, today = self.board, timezone.localdate()
        shown_day = board.first_day if board.first_day == board.last_day else None
        return {
            "board": board,
            "is_over": board.last_day < today,
            "yesterday": today - DAY,
            "day_before": shown_day and shown_day - DAY,
            "day_after": shown_day and shown_day + DAY,
            "cap": settings.WHOT_WINS_PER_OPPONENT,
            "city": zones.city(timezone.get_default_timezone()),
        }


def _read_day(written: str) -> date:
    try:
        day = date.fromisoformat(written)
    except ValueError:
        raise Http404("There is no such day") from None
    if not date.min < day <= timezone.localdate():
        raise Http404("That day has no board")
    return day
