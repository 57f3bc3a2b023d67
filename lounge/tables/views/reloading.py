"""When a table's page with no script loads itself again.

It is seldom under someone who is choosing or reading, but always in time to show them their turn.
"""

from __future__ import annotations

import time
from math import ceil

from lounge.tables.games import clock
from lounge.tables.screens import Scene
from lounge.tables.values.extras import Onward

OFTEN = 3
SELDOM = 20


def seconds(scene: Scene, user_id: int | None, *, reading: bool) -> int | None:
    if way := onward(scene, user_id):
        return way.after
    if scene.table.closed:
        return None
    seat, state, sitter = scene.seat_of(user_id), scene.state, scene.table.sitter(user_id)
    if state and seat == state.game.turn and (left := _seconds_left(scene)):
        return min(SELDOM, left + OFTEN)
    is_choosing = (
        state is not None
        and seat is not None
        and not (sitter and sitter.ready)
        and bool(state.ending or state.paused or state.game.legal_moves(seat))
    )
    if not (reading or is_choosing):
        return OFTEN
    # Their turn could begin at once, and they must be left half of it.
    turn = turn_seconds(scene, user_id)
    return max(OFTEN, min(SELDOM, turn // 2)) if turn else SELDOM


def turn_seconds(scene: Scene, user_id: int | None) -> int | None:
    """The length of this person's next turn, if one can begin and run out without their asking."""
    state, sitter = scene.state, scene.table.sitter(user_id)
    if state and not state.ending and scene.seat_of(user_id) is not None:
        return None if state.paused else state.game.rules.turn_seconds
    return scene.table.rules.turn_seconds if sitter and sitter.ready else None


def onward(scene: Scene, user_id: int | None) -> Onward | None:
    """Where a result leads its players by itself, as a night's does before its next round."""
    game = scene.table.game
    ways = game.onward if game and scene.seat_of(user_id) is not None else ()
    return next((way for way in ways if way.after and way.user_id in (None, user_id)), None)


def countdown(scene: Scene) -> list[int]:
    """What the turn's clock will read at each second until the page is loaded again."""
    left = _seconds_left(scene)
    return [max(0, left - gone) for gone in range(SELDOM + 1)] if left else []


def _seconds_left(scene: Scene) -> int | None:
    state = scene.state
    if state is None or state.game.round.result or not state.game.rules.turn_seconds:
        return None
    ends = clock.turn_ends(state, scene.awake_since)
    return None if ends is None else max(1, ceil(ends - time.time()))
