from django.contrib import admin

from lounge.champions.voiding import VoidingAdmin
from lounge.ratings import ledger
from lounge.ratings.models import Entry


@admin.register(Entry)
class EntryAdmin(VoidingAdmin[Entry]):
    """Voiding one player's row voids the game, for all its players."""

    list_display = ["at", "user", "game", "rank", "rating", "counts", "void_reason"]
    list_filter = [("void_reason", admin.EmptyFieldListFilter)]
    lookups = ("void_reason__isempty",)
    search_help_text = "A player's name, a table's name or code, or a replay's link."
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

    def rating(self, entry: Entry) -> str:
        return f"{entry.estimate.points} ({entry.signed_change})"

    def played_against(self, entry: Entry) -> str:
        others = entry.game.players.filter(member=True).exclude(seat=entry.seat)
        return ", ".join(one.name for one in others.select_related("user"))

    def set_void(self, chosen: list[Entry], reason: str) -> list[Entry]:
        changed = ledger.void({entry.game_id for entry in chosen}, reason)
        return [entry for entry in chosen if entry.game_id in changed]
