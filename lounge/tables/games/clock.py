"""What happens next if nobody does anything, and when. It follows from the log alone, so every
process that holds a game works out the same thing, and the log lets one of them do it."""

from __future__ import annotations

from typing import NamedTuple

from django.conf import settings

from lounge.tables.games.state import GameState
from lounge.tables.values.entries import By, Happening, Speed

NETWORK_GRACE = 1
DROPPED_GRACE = 20
NO_CLOCK_TURN = 10 * 60
MISSES_BEFORE_AWAY = 3
ABANDON_AFTER = 30 * 60
KEPT_FOR = 24 * 60 * 60
# A timed game is dealt before its players' pages have come to the table.
ARRIVAL = 15

# WHOT_HOUSE_PACE scales these.
HOUSE_PAUSES = (0.9, 1.2, 1.0, 1.1, 0.8)
FIRST_MOVE_PAUSE = 2
ROUND_PAUSE = 9
CATCH_HOLD = 1.5
HOUSE_CATCH_WAIT = 4
# What each speed leaves of the house's pauses, and of the count between rounds.
MOVE_SHARE: dict[str, float] = {Speed.RELAXED: 1, Speed.BRISK: 0.4, Speed.INSTANT: 0.05}
COUNT_SHARE: dict[str, float] = {Speed.RELAXED: 1, Speed.BRISK: 1, Speed.INSTANT: 1 / 3}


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
            return Due(state.moved_at, By.TABLE, seat, Happening.AWAY)
    if state.people_are_out:
        # The count that put the last of them out is on show as long as any other.
        return _next_in_play(state, awake_since, 0 if state.last_seen else settings.WHOT_HOUSE_PACE)
    if state.time_limit:
        return _next_when_timed(state, awake_since, state.time_limit)
    if state.paused or is_waiting(state):
        wait = KEPT_FOR if state.keeps else ABANDON_AFTER
        at = max(state.moved_at + wait, awake_since + _turn_seconds(state))
        return Due(at, By.TABLE, move=Happening.ABANDON)
    return _next_in_play(state, awake_since, settings.WHOT_HOUSE_PACE)


def is_waiting(state: GameState) -> bool:
    """Whether every person is away."""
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
    if state.ending or state.paused or round.result or state.covering or state.house_plays(turn):
        return None
    person = state.people[turn]
    extra = DROPPED_GRACE if person and person.grace == "granted" else 0
    if state.time_limit and state.game.round_number == 1 and not round.recent:
        extra += ARRIVAL
    return max(state.turn_began, awake_since) + _turn_seconds(state) + extra


def held_until(state: GameState, seat: int) -> float:
    """Until when this seat's catches and turn moves wait for someone to call Last card."""
    if state.game.round.exposed in (None, seat):
        return 0
    return state.exposed_at + CATCH_HOLD * float(settings.WHOT_HOUSE_PACE)


def _next_when_timed(state: GameState, awake_since: float, limit: int) -> Due:
    """The round is counted as it stands when its time is up, or when its people have all gone."""
    present = [person for person in state.people if person and person.status == "here"]
    if not present:
        settling = Happening.DEAL if state.game.round.result else Happening.COUNT
        return Due(state.moved_at, By.TABLE, move=settling)
    due = _next_in_play(state, awake_since, settings.WHOT_HOUSE_PACE)
    ends = state.round_began + limit
    if all(person.connection == "offline" for person in present):
        ends = min(ends, state.dropped_at + DROPPED_GRACE)
    ends = max(ends, awake_since + _turn_seconds(state))
    if state.game.round.result or due.at < ends:
        return due
    return Due(ends, By.TABLE, move=Happening.COUNT)


def _next_in_play(state: GameState, awake_since: float, pace: float) -> Due:
    round = state.game.round
    if round.result:
        pause = ROUND_PAUSE * COUNT_SHARE[state.speed]
        return Due(state.moved_at + pause * pace, By.TABLE, move=Happening.DEAL)
    if ends := turn_ends(state, awake_since):
        due = Due(ends + NETWORK_GRACE, By.CLOCK, round.turn)
    else:
        pause = HOUSE_PAUSES[state.step % len(HOUSE_PAUSES)] if round.recent else FIRST_MOVE_PAUSE
        by = By.HOUSE if state.house_plays(round.turn) else By.CLOCK
        due = Due(state.moved_at + pause * MOVE_SHARE[state.speed] * pace, by, round.turn)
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
