from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from lounge.tables.games.state import GameState
    from lounge.tables.values.info import Snapshot


class Scene(NamedTuple):
    """A table at one moment. It is immutable, so a view may take it to its own thread."""

    table: Snapshot
    state: GameState | None
    awake_since: float

    def seat_of(self, user_id: int | None) -> int | None:
        """The hand that this user holds. Someone who has left is a watcher like any other."""
        if user_id is None or self.table.game is None or self.state is None:
            return None
        for player in self.table.game.players:
            if player.user_id == user_id and not self.state.has_left(player.seat):
                return player.seat
        return None
