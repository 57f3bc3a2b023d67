"""What each viewer's page holds, region by region.

A region is a template filled with a few plain values, so it is rendered once and then found in a
cache. Those values come from what the viewer's seat sees, never from the game itself.
"""

from __future__ import annotations

from lounge.tables.screens import playing, waiting
from lounge.tables.screens.scene import Scene
from lounge.tables.screens.screen import Screen, changes, fragment, notice

__all__ = ["Scene", "Screen", "changes", "fragment", "notice", "screen_for"]


def screen_for(scene: Scene, user_id: int | None, origin: str) -> Screen:
    if scene.state and not scene.state.ending:
        return playing.screen(scene, user_id)
    sitter = scene.table.sitter(user_id)
    if scene.state and not (sitter and sitter.ready):
        return playing.screen(scene, user_id)
    return waiting.screen(scene, user_id, origin)
