from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from lounge.tables.games.state import GameState
    from lounge.tables.values.info import TableInfo


class Snapshot(NamedTuple):
    """A table and its game at one moment. It is immutable, so any thread may read it."""

    table: TableInfo
    state: GameState | None
    awake_since: float

    def seat_of(self, user_id: int | None) -> int | None:
        """This user's seat in the game. None for a watcher, and for someone who has left."""
        if user_id is None or self.table.game is None or self.state is None:
            return None
        for player in self.table.game.players:
            if player.user_id == user_id and not self.state.has_left(player.seat):
                return player.seat
        return None
