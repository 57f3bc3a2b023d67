"""A player's finished games. Nothing here ever reads a game in progress."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from lounge.ratings.models import Entry
from lounge.tables.models import Game, Player
from lounge.tables.models.games import prefetch_players
from lounge.tables.values.results import Result, by_user

RECENT = 12


@dataclass(frozen=True)
class RecentGame:
    game: Game
    result: Result
    # Empty when the visitor may not know: a private game is its own players' business.
    opponents: list[Player]
    # None unless the game counted for their rating.
    rated: Entry | None


def finished(user: User) -> QuerySet[Player]:
    """This user's seats in finished games, the last dealt first."""
    # Excluding the few games in play uses only indexes. Filtering for ended ones reads rows.
    in_play = Game.objects.filter(announced=False, ended_at=None)
    plays = Player.objects.filter(user=user).exclude(game__in=in_play)
    return plays.select_related("game").order_by("-game_id")


def recent(user: User, visitor: User | None) -> list[RecentGame]:
    company = Player.objects.filter(game=OuterRef("game"), house=None).exclude(pk=OuterRef("pk"))
    abandoned_alone = Q(game__ending=Game.Ending.ABANDONED, left=False) & ~Exists(company)
    plays = finished(user).exclude(abandoned_alone)[:RECENT]
    plays = plays.prefetch_related(prefetch_players("game__players"))
    games = dict.fromkeys(play.game for play in plays)
    # Not filtered by user in SQL, since the database might then read all of that user's entries.
    entries = Entry.objects.filter(game__in=games, counts=True)
    rated = {entry.game_id: entry for entry in entries if entry.user_id == user.pk}
    listed = []
    for game in games:
        own = by_user(game.results)[user.pk]
        may_look = game.public or (visitor and any(one.user == visitor for one in game.dealt_in))
        opponents = [one for one in game.dealt_in if may_look and one.seat != own.seat]
        listed.append(RecentGame(game, own, opponents, rated.get(game.pk)))
    return listed
