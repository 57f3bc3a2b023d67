"""The hall's own entries for the lounge page."""

from __future__ import annotations

from django.urls import reverse

from accounts.models import User
from lounge.hall.hooks import Attraction, Rank, Suggestion
from lounge.tables.models import Seat


def ratings(user: User | None) -> Attraction:
    return Attraction(40, "Ratings", "How good are you?", reverse("ratings:list"))


def own_table(user: User | None) -> Suggestion | None:
    seats = Seat.objects.live().select_related("table__game", "table__preset")
    if user is None or (seat := seats.filter(user=user).first()) is None:
        return None
    table = seat.table
    if table.game and not seat.ready:
        title, rules, button = "Your game is not over", table.game.rules_name, "Resume"
    else:
        title, rules, button = "Your table is waiting", table.rules_name, "Go there"
    detail = f"{table.name or rules} · {table.size} players"
    return Suggestion(Rank.IN_PROGRESS, title, detail, button, table.get_absolute_url())
