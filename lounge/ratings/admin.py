from __future__ import annotations

from django.contrib import admin
from django.db.models import Q

from lounge.champions.voiding import VoidingAdmin
from lounge.ratings import ledger
from lounge.ratings.models import Entry
from lounge.tables.admin import searching


@admin.register(Entry)
class EntryAdmin(VoidingAdmin[Entry]):
    """Voiding one player's row voids the game, for all its players."""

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

    def set_void(self, chosen: list[Entry], reason: str) -> list[Entry]:
        changed = ledger.void({entry.game_id for entry in chosen}, reason)
        return [entry for entry in chosen if entry.game_id in changed]
