"""Storing how a game ended, and telling the apps that care."""

from __future__ import annotations

from datetime import datetime, timedelta

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from lounge.lib import locks
from lounge.lib.querysets import compiled_once
from lounge.tables import signals
from lounge.tables.games.state import GameState
from lounge.tables.models import Game, Player, Table
from whot.cards import points

FIRST_RETRY = timedelta(seconds=5)
SLOWEST_RETRY = timedelta(hours=1)
_OUTCOME = ["won", "place", "points", "turn_moves", "own_moves", "left", "stayed"]


def store(game_id: int, state: GameState, at: datetime) -> None:
    """Runs in the transaction that logs the game's last entry."""
    Game.objects.filter(pk=game_id).update(ended_at=at, ending=state.ending, last_step=state.step)
    places, for_the_house = state.game.places, set(state.game.winners) - set(state.winners)
    players = [
        Player(
            game_id=game_id,
            seat=seat,
            won=seat in state.winners,
            place=places[seat] if places and seat not in for_the_house else None,
            points=points(state.game.round.hands[seat]),
            turn_moves=person.turn_moves if person else 0,
            own_moves=person.own_moves if person else 0,
            left=bool(person and person.status == "left"),
            stayed=bool(person and person.status == "here"),
        )
        for seat, person in enumerate(state.people)
    ]
    # Every row already exists, so this upsert updates them all in one query.
    Player.objects.bulk_create(
        players, update_conflicts=True, unique_fields=["game", "seat"], update_fields=_OUTCOME
    )


def announce(game_id: int) -> Table | None:
    """Send `game_ended`. If a receiver raises, `announce_overdue` sends it again later.

    Returns the table that shows the game as it is now stored, unless that must be read again.
    """
    for _ in range(locks.TRIES):
        game = _with_its_players(game_id)
        answers = [answer for _, answer in signals.game_ended.send_robust(Game, game=game)]
        # A player may have signed in or deleted their account since they were read.
        if not any(map(locks.is_conflict, answers)):
            break
    if any(isinstance(answer, Exception) for answer in answers):
        failures = game.failed_announcements = game.failed_announcements + 1
        due_at = timezone.now() + min(FIRST_RETRY * 2 ** min(failures - 1, 20), SLOWEST_RETRY)
        Game.objects.filter(pk=game_id).update(failed_announcements=failures, due_at=due_at)
    else:
        game.announced = True
        Game.objects.filter(pk=game_id).update(announced=True)
    return _show(game)


def announce_overdue(now: datetime | None = None) -> None:
    """Announce the games whose announcement was lost in a crash, or failed and is due a retry."""
    now = now or timezone.now()
    games = Game.objects.filter(announced=False, ended_at__lt=now - FIRST_RETRY)
    games = games.filter(Q(failed_announcements=0) | Q(due_at__lte=now))
    for game_id in list(games.order_by("ended_at").values_list("pk", flat=True)):
        announce(game_id)


def _show(game: Game) -> Table | None:
    table, showing = game.table, Table.objects.filter(game_id=game.pk)
    changes = {"version": F("version") + 1, "active_at": timezone.now()}
    if showing.filter(version=table.version).update(**changes):
        table.game, table.version = game, table.version + 1
        signals.tell_of_change(table.kind, [table.code], table.version)
        return table
    if showing.update(**changes):
        signals.tell_of_change(table.kind, [table.code])
    return None


def _with_its_players(game_id: int) -> Game:
    players = _players(game_id)
    game = players[0].game
    game.dealt_in = players
    return game


@compiled_once
def _players(game_id: int) -> QuerySet[Player]:
    players = Player.objects.filter(game=game_id).order_by("seat")
    return players.select_related("user", "house", "game__table__preset")
