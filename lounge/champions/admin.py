from __future__ import annotations

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ActionForm
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from lounge.champions import wins
from lounge.champions.models import Win
from lounge.tables.admin import searching
from lounge.tables.admin.base import HistoryAdmin

LONGEST_REASON = Win._meta.get_field("void_reason").max_length


class ReasonForm(ActionForm):
    reason = forms.CharField(required=False, max_length=LONGEST_REASON)


@admin.register(Win)
class WinAdmin(HistoryAdmin[Win]):
    """Staff can void a win and put it back, and nothing else. Its history says who did."""

    list_display = ["at", "user", "game", "verdict", "counts", "void_reason"]
    list_filter = ["day", "verdict", ("void_reason", admin.EmptyFieldListFilter)]
    lookups = ("day__gte", "day__lt", "verdict__exact", "void_reason__isempty")
    list_select_related = ["user", "game"]
    search_fields = ["game__key"]
    search_help_text = "A winner's name, a table's name or code, or a replay's link."
    # In the games' own order, a table's wins are found from its games and not by reading every win.
    ordering = ["-game_id", "-seat"]
    readonly_fields = ["user", "game", "at", "played_against", "verdict", "counts"]
    fields = [*readonly_fields, "void_reason"]
    action_form = ReasonForm
    actions = ["void"]

    def ways_to_match(self, typed: str) -> list[Q]:
        return [
            Q(user__in=searching.people(typed)),
            Q(game__table__in=searching.tables(typed)),
            Q(game__in=searching.games(typed)),
        ]

    @admin.display(boolean=True)
    def counts(self, win: Win) -> bool:
        return win.counts

    def played_against(self, win: Win) -> str:
        others = win.game.players.exclude(seat=win.seat).select_related("user", "house")
        return ", ".join(one.name + ("" if one.is_person else " (house)") for one in others)

    @admin.action(description="Void the selected wins", permissions=["change"])
    def void(self, request: HttpRequest, chosen: QuerySet[Win]) -> None:
        reason = request.POST.get("reason", "").strip()
        if not reason:
            self.message_user(request, "Give a reason. Nothing was voided.", messages.ERROR)
            return
        wins.void_all(chosen, reason)
        for win in chosen:
            self.log_change(request, win, f"Voided: {reason}")
        self.message_user(request, f"Voided {len(chosen)}, and corrected the boards.")

    def save_model(self, request: HttpRequest, obj: Win, form: Any, change: bool) -> None:
        wins.void(obj, obj.void_reason)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
