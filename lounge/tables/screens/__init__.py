"""What each viewer's page holds, region by region.

A region is a template filled with a few plain values, so it is rendered once and then found in a
cache. Those values come from what the viewer's seat sees, never from the game itself.
"""

from __future__ import annotations

from lounge.tables.screens import waiting
from lounge.tables.screens.playing import Playing
from lounge.tables.screens.scene import Scene
from lounge.tables.screens.screen import Screen, changes, fragment, notice

__all__ = ["Scene", "Screen", "Screens", "changes", "fragment", "notice"]


class Screens:
    """Any viewer's screen at one moment."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._playing = Playing(scene) if scene.state else None

    def of(self, user_id: int | None, origin: str) -> Screen:
        playing = self._playing
        if playing and not (playing.over and self._is_ready(user_id)):
            return playing.screen(user_id)
        return waiting.screen(self._scene, user_id, origin)

    def _is_ready(self, user_id: int | None) -> bool:
        sitter = self._scene.table.sitter(user_id)
        return sitter is not None and sitter.ready
