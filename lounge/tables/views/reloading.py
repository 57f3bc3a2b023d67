"""How soon the table's page reloads itself in a browser with no JavaScript.

It waits longer while the person is choosing or reading, but never so long that they miss a turn.
"""

from __future__ import annotations

import time
from math import ceil

from lounge.tables.games import clock
from lounge.tables.screens import Snapshot
from lounge.tables.values.extras import ResultButton

OFTEN = 3
SELDOM = 20


def seconds(snapshot: Snapshot, user_id: int | None, *, reading: bool) -> int | None:
    if button := auto_link(snapshot, user_id):
        return button.after
    if snapshot.table.closed:
        return None
    seat, state, sitter = snapshot.seat_of(user_id), snapshot.state, snapshot.table.sitter(user_id)
    if state and seat == state.game.turn and (left := _seconds_left(snapshot)):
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
    turn = turn_seconds(snapshot, user_id)
    return max(OFTEN, min(SELDOM, turn // 2)) if turn else SELDOM


def turn_seconds(snapshot: Snapshot, user_id: int | None) -> int | None:
    """The length of this person's next turn, or None if no turn can time out on them."""
    state, sitter = snapshot.state, snapshot.table.sitter(user_id)
    if state and not state.ending and snapshot.seat_of(user_id) is not None:
        return None if state.paused else state.game.rules.turn_seconds
    return snapshot.table.rules.turn_seconds if sitter and sitter.ready else None


def auto_link(snapshot: Snapshot, user_id: int | None) -> ResultButton | None:
    """The result's link that is followed automatically, as before a night's next round."""
    game = snapshot.table.game
    buttons = game.buttons if game and snapshot.seat_of(user_id) is not None else ()
    return next(
        (button for button in buttons if button.after and button.user_id in (None, user_id)), None
    )


def countdown(snapshot: Snapshot) -> list[int]:
    """What the turn's clock will read at each second until the page is loaded again."""
    left = _seconds_left(snapshot)
    return [max(0, left - gone) for gone in range(SELDOM + 1)] if left else []


def _seconds_left(snapshot: Snapshot) -> int | None:
    state = snapshot.state
    if state is None or state.game.round.result or not state.game.rules.turn_seconds:
        return None
    ends = clock.turn_ends(state, snapshot.awake_since)
    return None if ends is None else max(1, ceil(ends - time.time()))
