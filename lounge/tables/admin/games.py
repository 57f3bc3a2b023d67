"""Games and their moves, to read only. No page here shows a secret or works out a hand."""

from __future__ import annotations

from datetime import UTC, datetime

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join

from lounge.lib.admin import HistoryAdmin, ReadOnly
from lounge.rulesets import rulebook
from lounge.tables.admin import searching
from lounge.tables.games import log
from lounge.tables.models import Game, Move, Player
from lounge.tables.models.games import ENDINGS

SEALED = "Sealed while people can still play these cards"


class PlayerInline(ReadOnly, admin.TabularInline[Player, Game]):
    model = Player
    fields = ["seat", "user", "house", "won", "place", "turn_moves", "own_moves", "left"]


class EndingFilter(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [("playing", "Playing"), *((key, str(name)) for key, name in ENDINGS.items())]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        if self.value() == "playing":
            return queryset.filter(announced=False, ended_at=None)
        return queryset.filter(ending=self.value()) if self.value() in ENDINGS else queryset


@admin.register(Game)
class GameAdmin(ReadOnly, HistoryAdmin[Game]):
    list_display = ["__str__", "table", "who", "rules_name", "dealt_at", "state"]
    list_filter = [EndingFilter, "public", "dealt_at"]
    lookups = ("state", "public__exact", "dealt_at__gte", "dealt_at__lt", "table__id__exact")
    list_select_related = ["table"]
    search_fields = ["key"]
    search_help_text = "A player's name, a table's name or code, a replay's link or the rules."
    fields = [
        *("table", "state", "dealt_at", "ended_at", "log", "replay"),
        *("public", "rated", "house_level", "rules_name", "dealt_under"),
    ]
    inlines = [PlayerInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return super().get_queryset(request).prefetch_related("players__user", "players__house")

    def ways_to_match(self, typed: str) -> list[Q]:
        plays = Player.objects.filter(user__in=searching.people(typed))
        return [
            Q(pk__in=searching.games(typed)),
            Q(pk__in=plays.values("game")),
            Q(table__in=searching.tables(typed)),
            *(Q(rules_name=name) for name in searching.rules_names(typed)),
        ]

    @admin.display(description="Players")
    def who(self, game: Game) -> str:
        players = game.players.all()
        return ", ".join(f"{one.name} (won)" if one.won else one.name for one in players)

    def state(self, game: Game) -> str:
        return game.get_ending_display() or "Playing"

    @admin.display(description="Moves")
    def log(self, game: Game) -> str:
        if game.sealed:
            return SEALED
        entries = [
            (seq, datetime.fromtimestamp(at, UTC), *rest) for seq, at, *rest in log.read(game)
        ]
        return render_to_string("admin/tables/game/log.html", {"entries": entries})

    def replay(self, game: Game) -> str:
        if game.ended_at is None:
            return "Once the game has ended"
        if game.sealed:
            return SEALED
        return format_html('<a href="{}">Watch it</a>', reverse("tables:replay", args=[game.key]))

    def dealt_under(self, game: Game) -> str:
        return format_html_join("", "<b>{}:</b> {}<br>", rulebook.describe(game.rules).values())


@admin.register(Move)
class MoveAdmin(ReadOnly, HistoryAdmin[Move]):
    """Moves that are not packed yet. A move names only the card that it put face up."""

    list_display = ["game", "seq", "at", "seat", "move", "by"]
    list_display_links = ["seq"]
    list_filter = ["by"]
    lookups = ("by__exact", "game__id__exact")
    list_select_related = ["game"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Move]:
        # Hide the moves of sealed games, since staff can play their deals too.
        return super().get_queryset(request).exclude(game__sealed_until__gt=timezone.now())
