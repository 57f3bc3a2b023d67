"""A player's finished games. Nothing here ever reads a game in progress."""

from __future__ import annotations

from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet

from accounts.models import User
from lounge.champions import wins
from lounge.tables.models import Game, Player

RECENT = 12


@dataclass(frozen=True)
class Result:
    game: Game
    player: Player
    # Empty when the visitor may not know: a private game is its own players' business.
    opponents: list[Player]


def finished(user: User) -> QuerySet[Player]:
    """This user's part in each finished game, newest first."""
    plays = Player.objects.filter(user=user, game__ended_at__isnull=False)
    return plays.select_related("game").order_by("-game__ended_at", "-pk")


def totals(user: User) -> dict[str, int]:
    counts = finished(user).aggregate(played=Count("pk"), won=Count("pk", filter=Q(won=True)))
    return {**counts, "counted": wins.total(user.pk)}


def recent(user: User, visitor: User | None) -> list[Result]:
    results = []
    for play in finished(user).prefetch_related("game__players__user", "game__players__house")[
        :RECENT
    ]:
        players = play.game.players.all()
        may_look = play.game.public or (visitor and any(p.user == visitor for p in players))
        opponents = [player for player in players if may_look and player != play]
        results.append(Result(play.game, play, opponents))
    return results
