"""A player's finished games. Nothing here ever reads a game in progress."""

from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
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
from lounge.ratings.models import Entry, signed
from lounge.realtime.templates import Blank, Templates
from lounge.tables.kinds import is_sealed_from
from lounge.tables.models import Game, Player
from lounge.tables.values.results import COLUMNS, Result, by_user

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
    change: int | None
    # The seats that were rated as leaving because the house made most of their moves.
    carried: set[int]
    is_void: bool
    win_is_void: bool
    sealed: bool

    def html(self, reader: User | AnonymousUser) -> SafeString:
        """Games that went the same way share one rendering. A stranger has a time zone too."""
        game, result, change = self.game, self.result, self.change
        may_open = self.opponents and not self.sealed
        is_own = reader.pk == result.user_id
        players = format_html_join(", ", "{}", ([_linked(one)] for one in self.opponents))
        blanks: dict[str, Blank] = {
            "players": players or None,
            "rules": stored(game.rules_name),
            "day": time_for(reader, game.ended_at, "day") if game.ended_at else "",
            "ending": None if game.ending == Game.Ending.WON else str(game.get_ending_display()),
            "change": None if change is None else signed(change),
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
            fell=bool(change and change < 0),
            is_void=self.is_void,
            win_is_void=self.win_is_void,
        )

    @property
    def outstayed(self) -> bool:
        """Whether every other person left, which says more than the place that the cards gave."""
        others = [self.game.results[seat] for seat in self.result.opponents]
        return bool(others) and all(one.left for one in others) and not self.result.left

    @property
    def why(self) -> str:
        """Why the rating, or the score between two people, does not follow from the place."""
        own, others = self.result, [self.game.results[seat] for seat in self.result.opponents]
        carried = set() if self.change is None else self.carried
        if own.left:
            return _("Leaving counts as coming last.") if others else ""
        if own.seat in carried:
            return _("The house made most of the moves, which is rated as leaving.")
        if own.won:
            return ""
        if any(one.left for one in others):
            return _("An opponent left. That counts as finishing above them, but not as a win.")
        if carried:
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


def recent(user: User, visitor: User | None) -> list[RecentGame]:
    by_game = groupby(_in_recent_games(user.pk), attrgetter("game"))
    return [_as_seen(game, list(players), user, visitor) for game, players in by_game]


@compiled_once
def _in_recent_games(user_id: int) -> QuerySet[Any]:
    """Everyone who was dealt in, with what became of their win and their rating."""
    company = Player.objects.filter(game=OuterRef("game"), house=None).exclude(pk=OuterRef("pk"))
    abandoned_alone = Q(game__ending=Game.Ending.ABANDONED, left=False) & ~Exists(company)
    games = _finished().exclude(abandoned_alone).filter(user=user_id).values("game")[:RECENT]
    seat = Q(game=OuterRef("game"), seat=OuterRef("seat"))
    entry = Entry.objects.filter(seat)
    players = Player.objects.filter(game__in=games).annotate(
        change=Subquery(entry.filter(counts=True).values("change")),
        was_carried=Exists(entry.filter(conduct=Entry.Conduct.CARRIED)),
        entry_is_void=Exists(entry.exclude(void_reason="")),
        win_is_void=Exists(Win.objects.filter(seat).exclude(void_reason="")),
    )
    of_game = (f"game__{name}" for name in _OF_A_GAME)
    players = players.select_related("game", "user", "house").order_by("-game_id", "seat")
    return players.only("house", *COLUMNS[1:], *of_game, *columns.shown("user"))


def _as_seen(game: Game, players: list[Any], user: User, visitor: User | None) -> RecentGame:
    game.dealt_in = players
    own, theirs = by_user(game.results)[user.pk], [one for one in players if one.user_id == user.pk]
    may_look = game.public or bool(visitor and any(one.user_id == visitor.pk for one in players))
    return RecentGame(
        game,
        own,
        opponents=[one for one in players if may_look and one.seat != own.seat],
        change=next((one.change for one in theirs if one.change is not None), None),
        carried={one.seat for one in players if one.was_carried},
        is_void=any(one.entry_is_void for one in players),
        win_is_void=any(one.win_is_void for one in theirs),
        sealed=may_look and is_sealed_from(game, visitor),
    )
