from __future__ import annotations

from typing import Any

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from lounge.champions.admin import ReasonForm
from lounge.ratings import ledger
from lounge.ratings.models import Entry
from lounge.tables.admin import searching
from lounge.tables.admin.base import HistoryAdmin


@admin.register(Entry)
class EntryAdmin(HistoryAdmin[Entry]):
    """Staff can void a rated game and put it back, and nothing else. Its history says who did."""

    list_display = ["at", "user", "game", "rank", "rating", "counts", "void_reason"]
    list_filter = [("void_reason", admin.EmptyFieldListFilter)]
    lookups = ("void_reason__isempty",)
    list_select_related = ["user", "game"]
    search_fields = ["game__key"]
    search_help_text = "A player's name, a table's name or code, or a replay's link."
    ordering = ["-game_id", "-seat"]
    readonly_fields = [
        "user",
        "game",
        "at",
        "played_against",
        "rank",
        "conduct",
        "rating",
        "counts",
    ]
    fields = [*readonly_fields, "void_reason"]
    action_form = ReasonForm
    actions = ["void"]

    def ways_to_match(self, typed: str) -> list[Q]:
        return [
            Q(user__in=searching.people(typed)),
            Q(game__table__in=searching.tables(typed)),
            Q(game__in=searching.games(typed)),
        ]

    def rating(self, entry: Entry) -> str:
        return f"{entry.estimate.points} ({entry.signed_change})"

    def played_against(self, entry: Entry) -> str:
        others = entry.game.players.filter(member=True).exclude(seat=entry.seat)
        return ", ".join(one.name for one in others.select_related("user"))

    @admin.action(
        description="Void the selected games, for all their players", permissions=["change"]
    )
    def void(self, request: HttpRequest, chosen: QuerySet[Entry]) -> None:
        reason = request.POST.get("reason", "").strip()
        if not reason:
            self.message_user(request, "Give a reason. Nothing was voided.", messages.ERROR)
            return
        games = {entry.game_id for entry in chosen}
        ledger.void(games, reason)
        for entry in chosen:
            self.log_change(request, entry, f"Voided: {reason}")
        self.message_user(request, f"Voided {len(games)}, and corrected the ratings.")

    def save_model(self, request: HttpRequest, obj: Entry, form: Any, change: bool) -> None:
        ledger.void([obj.game_id], obj.void_reason)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
