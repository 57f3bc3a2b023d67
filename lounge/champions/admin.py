from __future__ import annotations

from django.contrib import admin
from django.db.models import Q

from lounge.champions import wins
from lounge.champions.models import Win
from lounge.champions.voiding import VoidingAdmin
from lounge.tables.admin import searching


@admin.register(Win)
class WinAdmin(VoidingAdmin[Win]):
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

    def set_void(self, chosen: list[Win], reason: str) -> list[Win]:
        return wins.void_all(chosen, reason)
