"""What happens next in a game if nobody does anything, and when.

It depends only on the log, so every process computes the same answer. If several act on it, the
log's unique key lets only one succeed.
"""

from __future__ import annotations

from typing import NamedTuple

from django.conf import settings

from lounge.tables.games.state import GameState
from lounge.tables.values.entries import By, Speed, TableEvent

# Every duration in this module is in seconds.
NETWORK_GRACE = 1
DROPPED_GRACE = 20
NO_CLOCK_TURN = 10 * 60
MISSES_BEFORE_AWAY = 3
ABANDON_AFTER = 30 * 60
ABANDON_ALONE_AFTER = 24 * 60 * 60
# A timed game is dealt before its players' pages load, so no turn is timed until this long after.
TIME_TO_ARRIVE = 15

# WHOT_HOUSE_PACE scales these.
HOUSE_PAUSES = (0.9, 1.2, 1.0, 1.1, 0.8)
FIRST_MOVE_PAUSE = 2
ROUND_PAUSE = 9
CATCH_HOLD = 1.5
HOUSE_CATCH_WAIT = 4
# Each speed's multiplier for the house's pauses, and for the time that a round's result is shown.
PAUSE_SCALE: dict[str, float] = {Speed.RELAXED: 1, Speed.BRISK: 0.4, Speed.INSTANT: 0.05}
ROUND_PAUSE_SCALE: dict[str, float] = {Speed.RELAXED: 1, Speed.BRISK: 1, Speed.INSTANT: 1 / 3}


class Due(NamedTuple):
    at: float
    by: str
    seat: int | None = None
    move: str | None = None
    """None leaves the choice to the house player."""


def next_due(state: GameState, awake_since: float) -> Due | None:
    """`awake_since` is when this process, or its database, last came up."""
    if state.ending:
        return None
    misses = 1 if state.time_limit else MISSES_BEFORE_AWAY
    for seat, person in enumerate(state.people):
        if person and person.status == "here" and person.missed >= misses:
            return Due(state.moved_at, By.TABLE, seat, TableEvent.AWAY)
    if state.people_are_out:
        # The round's result that knocked out the last person is shown for the usual time. After
        # that the house plays with no pauses.
        return _next_in_play(state, awake_since, 0 if state.frozen_at else settings.WHOT_HOUSE_PACE)
    if state.time_limit:
        return _next_when_timed(state, awake_since, state.time_limit)
    if state.paused or everyone_is_away(state):
        wait = ABANDON_ALONE_AFTER if state.waits_a_day else ABANDON_AFTER
        at = max(state.moved_at + wait, awake_since + _turn_seconds(state))
        return Due(at, By.TABLE, move=TableEvent.ABANDON)
    return _next_in_play(state, awake_since, settings.WHOT_HOUSE_PACE)


def everyone_is_away(state: GameState) -> bool:
    return not any(person and person.status == "here" for person in state.people)


def is_last_chance(state: GameState, seat: int) -> bool:
    """Whether one more missed turn hands this person's seat to the house."""
    person = state.people[seat]
    return bool(person and person.status == "here" and person.missed == MISSES_BEFORE_AWAY - 1)


def may_pause(state: GameState) -> bool:
    return state.alone and not (state.ending or state.time_limit or state.people_are_out)


def turn_ends(state: GameState, awake_since: float) -> float | None:
    """When the person to move runs out of time, as they are shown it."""
    turn, round = state.game.turn, state.game.round
    if state.ending or state.paused or round.result or state.timed_out or state.house_plays(turn):
        return None
    person = state.people[turn]
    extra = DROPPED_GRACE if person and person.grace == "granted" else 0
    began = max(state.turn_began, awake_since)
    if state.time_limit and state.game.round_number == 1:
        began = max(began, state.round_began + TIME_TO_ARRIVE)
    return began + _turn_seconds(state) + extra


def held_until(state: GameState, seat: int) -> float:
    """Until when this seat's catches and turn moves wait for someone to call Last card."""
    if state.game.round.exposed in (None, seat):
        return 0
    return state.exposed_at + CATCH_HOLD * float(settings.WHOT_HOUSE_PACE)


def _next_when_timed(state: GameState, awake_since: float, limit: int) -> Due:
    """In a timed game, the round ends early at its time limit, or when every person has gone."""
    present = [person for person in state.people if person and person.status == "here"]
    if not present:
        move = TableEvent.DEAL if state.game.round.result else TableEvent.COUNT
        return Due(state.moved_at, By.TABLE, move=move)
    due = _next_in_play(state, awake_since, settings.WHOT_HOUSE_PACE)
    ends = state.round_began + limit
    if all(person.connection == "offline" for person in present):
        ends = min(ends, state.dropped_at + DROPPED_GRACE)
    ends = max(ends, awake_since + _turn_seconds(state))
    if state.game.round.result or due.at < ends:
        return due
    return Due(ends, By.TABLE, move=TableEvent.COUNT)


def _next_in_play(state: GameState, awake_since: float, pace: float) -> Due:
    round = state.game.round
    if round.result:
        pause = ROUND_PAUSE * ROUND_PAUSE_SCALE[state.speed]
        return Due(state.moved_at + pause * pace, By.TABLE, move=TableEvent.DEAL)
    if ends := turn_ends(state, awake_since):
        due = Due(ends + NETWORK_GRACE, By.CLOCK, round.turn)
    else:
        pause = HOUSE_PAUSES[state.step % len(HOUSE_PAUSES)] if round.recent else FIRST_MOVE_PAUSE
        by = By.HOUSE if state.house_plays(round.turn) else By.CLOCK
        due = Due(state.moved_at + pause * PAUSE_SCALE[state.speed] * pace, by, round.turn)
    if round.exposed is None:
        return due
    fair_from = state.exposed_at + HOUSE_CATCH_WAIT * pace
    if round.exposed != round.turn and due.at <= fair_from:
        return due._replace(at=fair_from)
    catcher = next(filter(state.house_plays, round.others(round.exposed)), None)
    if catcher is not None and fair_from < due.at:
        return Due(fair_from, By.HOUSE, catcher, "catch")
    return due


def _turn_seconds(state: GameState) -> int:
    return state.game.rules.turn_seconds or NO_CLOCK_TURN
