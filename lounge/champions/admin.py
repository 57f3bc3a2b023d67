from django.contrib import admin

from lounge.champions import wins
from lounge.champions.models import Win
from lounge.champions.voiding import VoidingAdmin


@admin.register(Win)
class WinAdmin(VoidingAdmin[Win]):
    list_display = ["at", "user", "game", "verdict", "counts", "void_reason"]
    list_filter = ["day", "verdict", ("void_reason", admin.EmptyFieldListFilter)]
    lookups = ("day__gte", "day__lt", "verdict__exact", "void_reason__isempty")
    search_help_text = "A winner's name, a table's name or code, or a replay's link."
    readonly_fields = ["user", "game", "at", "played_against", "verdict", "counts"]
    fields = [*readonly_fields, "void_reason"]

    @admin.display(boolean=True)
    def counts(self, win: Win) -> bool:
        return win.counts

    def played_against(self, win: Win) -> str:
        others = win.game.players.exclude(seat=win.seat).select_related("user", "house")
        return ", ".join(one.name + ("" if one.is_person else " (house)") for one in others)

    def set_void(self, chosen: list[Win], reason: str) -> list[Win]:
        return wins.void(chosen, reason)
