"""Storing how a game ended, and telling the apps that care."""

from __future__ import annotations

from datetime import datetime
from typing import TYPE_CHECKING

from lounge.tables import hooks
from lounge.tables.models import Game, Player, Table

if TYPE_CHECKING:
    from lounge.tables.games.state import GameState

_OUTCOME = ["won", "place", "turn_moves", "own_moves", "left", "stayed"]


def store(game_id: int, state: GameState, at: datetime) -> None:
    """Runs in the transaction that logs the game's last entry."""
    Game.objects.filter(pk=game_id).update(ended_at=at, ending=state.ending, last_step=state.step)
    places = state.game.places
    players = [
        Player(
            game_id=game_id,
            seat=seat,
            won=seat in state.game.winners,
            place=places[seat] if places else None,
            turn_moves=person.turn_moves if person else 0,
            own_moves=person.own_moves if person else 0,
            left=bool(person and person.status == "left"),
            stayed=bool(person and person.status == "here"),
        )
        for seat, person in enumerate(state.people)
    ]
    # Every row is there already, so this is one update for them all.
    Player.objects.bulk_create(
        players, update_conflicts=True, unique_fields=["game", "seat"], update_fields=_OUTCOME
    )
    Table.objects.filter(game_id=game_id).update(active_at=at, host_active_at=at)


def announce(game_id: int) -> None:
    """Tell the listeners. Django logs one that raises, and the sweep will tell them all again."""
    game = Game.objects.select_related("table").get(pk=game_id)
    answers = hooks.game_ended.send_robust(Game, game=game)
    if not any(isinstance(answer, Exception) for _, answer in answers):
        Game.objects.filter(pk=game_id).update(announced=True)
    Table.objects.filter(game_id=game_id).touch()
