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
    """This user's seats in finished games, the last dealt first."""
    # This way round, one small index and the user's own answer it, with no game read.
    in_play = Game.objects.filter(announced=False, ended_at=None)
    plays = Player.objects.filter(user=user).exclude(game__in=in_play)
    return plays.select_related("game").order_by("-game_id")


def totals(user: User) -> dict[str, int]:
    plays = finished(user).exclude(pk__in=_spare_seats(user))
    counts = plays.aggregate(played=Count("*"), won=Count("won", filter=Q(won=True)))
    return {**counts, "counted": wins.total(user.pk)}


def recent(user: User, visitor: User | None) -> list[Result]:
    plays = finished(user).exclude(pk__in=_spare_seats(user))
    results = []
    for play in plays.prefetch_related("game__players__user", "game__players__house")[:RECENT]:
        players = play.game.players.all()
        may_look = play.game.public or (visitor and any(p.user == visitor for p in players))
        opponents = [player for player in players if may_look and player != play]
        results.append(Result(play.game, play, opponents))
    return results


def _spare_seats(user: User) -> list[int]:
    """A guest who signs in as their own opponent leaves one user in two seats of a game.

    The better seat stands for them, or the worse if they met no other person: beating yourself is
    no win.
    """
    seats = Player.objects.filter(user=user).order_by().values("game").annotate(held=Count("*"))
    doubled = Game.objects.filter(pk__in=seats.filter(held__gt=1).values("game"))
    spare = []
    for game in doubled.prefetch_related("players"):
        people = [player for player in game.players.all() if player.is_person]
        own = [player for player in people if player.user_id == user.pk]
        own.sort(key=lambda player: (not player.won, player.place or 0))
        spare += own[1:] if len(people) > len(own) else own[:-1]
    return [player.pk for player in spare]
