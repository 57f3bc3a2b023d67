"""What each viewer's page holds, region by region.

A region is a template filled with a few plain values, so it is rendered once and then found in a
cache. Those values come from what the viewer's seat sees, never from the game itself.
"""

from __future__ import annotations

from lounge.lib.languages import current_language
from lounge.realtime.regions import Screen
from lounge.tables.screens import waiting
from lounge.tables.screens.kept import Kept
from lounge.tables.screens.playing import Playing
from lounge.tables.screens.snapshot import Snapshot
from lounge.tables.screens.templates import fragment
from lounge.tables.values.extras import ResultButton, ResultNote
from lounge.tables.values.info import PlayerInfo, Sitter

__all__ = ["Kept", "Screens", "Snapshot", "fragment"]


class Screens:
    """Any viewer's screen at one moment. Watchers of one language get the very same one."""

    def __init__(self, snapshot: Snapshot, kept: Kept | None = None) -> None:
        table, game = snapshot.table, snapshot.table.game
        named: list[Sitter | PlayerInfo | ResultNote | ResultButton] = [*table.sitters]
        if game:
            named += [*game.players, *game.notes, *game.buttons]
        self.involved = {one.user_id for one in named if one.user_id}
        """The users whose screen may differ from a watcher's."""
        self._snapshot = snapshot
        self._playing = Playing(snapshot, kept or Kept()) if snapshot.state else None
        self._built: dict[tuple[int | None, str, str], Screen] = {}

    def of(self, user_id: int | None, origin: str) -> Screen:
        viewer = user_id if user_id in self.involved else None
        if (key := (viewer, origin, current_language())) not in self._built:
            self._built[key] = self._build(viewer, origin)
        return self._built[key]

    def _build(self, user_id: int | None, origin: str) -> Screen:
        playing = self._playing
        if playing and not (playing.over and self._is_ready(user_id)):
            return playing.screen(user_id, origin)
        return waiting.screen(self._snapshot, user_id, origin)

    def _is_ready(self, user_id: int | None) -> bool:
        sitter = self._snapshot.table.sitter(user_id)
        return sitter is not None and sitter.ready
