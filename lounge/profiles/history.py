"""A player's finished games. Nothing here ever reads a game in progress."""

from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts import columns
from accounts.models import User
from accounts.templatetags.zones import time_for
from lounge.champions.models import Win
from lounge.lib.phrases import stored
from lounge.lib.querysets import compiled_once
from lounge.ratings.models import Entry
from lounge.realtime.templates import Blank, Templates
from lounge.tables.kinds import is_sealed_from
from lounge.tables.models import Game, Player
from lounge.tables.values.results import Result, by_user

RECENT = 12
_OF_A_GAME = ("key", "table", "public", "rules_name", "sealed_until", "ended_at", "ending")

_templates = Templates("profiles", kept=0)


@dataclass(frozen=True)
class RecentGame:
    game: Game
    result: Result
    # Empty when the visitor may not know: a private game is its own players' business.
    opponents: list[Player]
    # None unless the game counted for their rating.
    rated: Entry | None
    # Every member's part in it, if it was rated.
    entries: list[Entry]
    win_is_void: bool
    sealed: bool

    def html(self, reader: User | AnonymousUser) -> SafeString:
        """Games that went the same way share one rendering. A stranger has a time zone too."""
        game, result, rated = self.game, self.result, self.rated
        may_open = self.opponents and not self.sealed
        is_own = reader.pk == result.user_id
        players = format_html_join(", ", "{}", ([_linked(one)] for one in self.opponents))
        blanks: dict[str, Blank] = {
            "players": players or None,
            "rules": stored(game.rules_name),
            "day": time_for(reader, game.ended_at, "day") if game.ended_at else "",
            "ending": None if game.ending == Game.Ending.WON else str(game.get_ending_display()),
            "change": rated.signed_change if rated else None,
            "why": self.why or None,
            "replay": reverse("tables:replay", args=[game.key]) if may_open else None,
            "review": reverse("reviews:review", args=[game.key]) if may_open and is_own else None,
        }
        return _templates.filled(
            "result",
            blanks,
            won=result.won,
            left=result.left,
            outstayed=self.outstayed,
            place=result.place,
            fell=bool(rated and rated.change < 0),
            is_void=self.is_void,
            win_is_void=self.win_is_void,
        )

    @property
    def is_void(self) -> bool:
        return any(entry.void_reason for entry in self.entries)

    @property
    def outstayed(self) -> bool:
        """Whether every other person left, which says more than the place that the cards gave."""
        others = [self.game.results[seat] for seat in self.result.opponents]
        return bool(others) and all(one.left for one in others) and not self.result.left

    @property
    def why(self) -> str:
        """Why the rating, or the score between two people, does not follow from the place."""
        own, others = self.result, [self.game.results[seat] for seat in self.result.opponents]
        carried = {one.seat for one in self.entries if one.conduct == Entry.Conduct.CARRIED}
        if own.left:
            return _("Leaving counts as coming last.") if others else ""
        if self.rated and own.seat in carried:
            return _("The house made most of the moves, which is rated as leaving.")
        if own.won:
            return ""
        if any(one.left for one in others):
            return _("An opponent left. That counts as finishing above them, but not as a win.")
        if self.rated and carried:
            return _("The house made most of an opponent’s moves, which is rated as leaving.")
        return ""


def _linked(player: Player) -> str:
    if player.user and player.user.is_active:
        return format_html('<a href="{}">{}</a>', player.user.get_absolute_url(), player.name)
    return player.name


def finished(user: User) -> QuerySet[Player]:
    """This user's seats in finished games, the last dealt first."""
    return _finished().filter(user=user)


def _finished() -> QuerySet[Player]:
    # Excluding the few games in play uses only indexes. Filtering for ended ones reads rows.
    in_play = Game.objects.filter(announced=False, ended_at=None)
    return Player.objects.exclude(game__in=in_play).select_related("game").order_by("-game_id")


@compiled_once
def _worth_listing(user_id: int) -> QuerySet[Any]:
    company = Player.objects.filter(game=OuterRef("game"), house=None).exclude(pk=OuterRef("pk"))
    abandoned_alone = Q(game__ending=Game.Ending.ABANDONED, left=False) & ~Exists(company)
    void_wins = Win.objects.filter(game=OuterRef("game"), seat=OuterRef("seat"))
    is_void = Exists(void_wins.exclude(void_reason=""))
    plays = _finished().exclude(abandoned_alone).annotate(win_is_void=is_void)
    plays = plays.only("seat", *(f"game__{name}" for name in _OF_A_GAME))
    return plays.filter(user=user_id)[:RECENT]


@compiled_once
def _players(game_ids: list[int]) -> QuerySet[Player]:
    players = Player.objects.filter(game__in=game_ids).select_related("user", "house")
    return players.defer(*columns.unshown("user"))


@compiled_once
def _entries(game_ids: list[int]) -> QuerySet[Entry]:
    entries = Entry.objects.filter(game__in=game_ids)
    return entries.only("game", "seat", "user", "conduct", "void_reason", "counts", "change")


def recent(user: User, visitor: User | None) -> list[RecentGame]:
    plays = _worth_listing(user.pk)
    games = dict.fromkeys(play.game for play in plays)
    game_ids = [game.pk for game in games]
    players = _players(game_ids)
    # Not filtered by user in SQL, since the database might then read all of that user's entries.
    entries = _entries(game_ids)
    rated = {one.game_id: one for one in entries if one.user_id == user.pk and one.counts}
    voided = {play.game_id for play in plays if play.win_is_void}
    listed = []
    for game in games:
        game.dealt_in = [one for one in players if one.game_id == game.pk]
        own = by_user(game.results)[user.pk]
        may_look = game.public or (
            visitor and any(one.user_id == visitor.pk for one in game.dealt_in)
        )
        opponents = [one for one in game.dealt_in if may_look and one.seat != own.seat]
        parts = [entry for entry in entries if entry.game_id == game.pk]
        sealed = bool(may_look) and is_sealed_from(game, visitor)
        listed.append(
            RecentGame(game, own, opponents, rated.get(game.pk), parts, game.pk in voided, sealed)
        )
    return listed
