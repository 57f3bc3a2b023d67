"""What happens next if nobody does anything, and when. It follows from the log alone, so every
process that holds a game works out the same thing, and the log lets one of them do it."""

from __future__ import annotations

from typing import NamedTuple

from django.conf import settings

from lounge.tables.games.state import GameState, Happening
from lounge.tables.models import Move

NETWORK_GRACE = 1
DROPPED_GRACE = 20
NO_CLOCK_TURN = 10 * 60
MISSES_BEFORE_AWAY = 3
ABANDON_AFTER = 30 * 60

# WHOT_HOUSE_PACE scales these.
HOUSE_PAUSES = (0.9, 1.2, 1.0, 1.1, 0.8)
FIRST_MOVE_PAUSE = 2
ROUND_PAUSE = 9
CATCH_HOLD = 1.5
HOUSE_CATCH_WAIT = 4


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
    people = {seat: one for seat, one in enumerate(state.people) if one and one.status != "left"}
    for seat, person in people.items():
        if person.status == "here" and person.missed >= MISSES_BEFORE_AWAY:
            return Due(state.moved_at, Move.By.TABLE, seat, Happening.AWAY)
    if state.people_are_out:
        # The count that put the last of them out is on show as long as any other.
        return _next_in_play(state, awake_since, 0 if state.last_seen else settings.WHOT_HOUSE_PACE)
    if is_waiting(state):
        at = max(state.moved_at + ABANDON_AFTER, awake_since + _turn_seconds(state))
        return Due(at, Move.By.TABLE, move=Happening.ABANDON)
    return _next_in_play(state, awake_since, settings.WHOT_HOUSE_PACE)


def is_waiting(state: GameState) -> bool:
    """Whether every person is away."""
    return not any(person and person.status == "here" for person in state.people)


def is_last_chance(state: GameState, seat: int) -> bool:
    """Whether one more missed turn hands this person's seat to the house."""
    person = state.people[seat]
    return bool(person and person.status == "here" and person.missed == MISSES_BEFORE_AWAY - 1)


def turn_ends(state: GameState, awake_since: float) -> float | None:
    """When the person to move runs out of time, as they are shown it."""
    turn = state.game.turn
    if state.ending or state.game.round.result or state.covering or state.house_plays(turn):
        return None
    person = state.people[turn]
    extra = DROPPED_GRACE if person and person.grace == "granted" else 0
    return max(state.turn_began, awake_since) + _turn_seconds(state) + extra


def held_until(state: GameState, seat: int) -> float:
    """Until when this seat's catches and turn moves wait for someone to call Last card."""
    if state.game.round.exposed in (None, seat):
        return 0
    return state.exposed_at + CATCH_HOLD * float(settings.WHOT_HOUSE_PACE)


def _next_in_play(state: GameState, awake_since: float, pace: float) -> Due:
    round = state.game.round
    if round.result:
        return Due(state.moved_at + ROUND_PAUSE * pace, Move.By.TABLE, move=Happening.DEAL)
    if ends := turn_ends(state, awake_since):
        due = Due(ends + NETWORK_GRACE, Move.By.CLOCK, round.turn)
    else:
        pause = HOUSE_PAUSES[state.step % len(HOUSE_PAUSES)] if round.recent else FIRST_MOVE_PAUSE
        by = Move.By.HOUSE if state.house_plays(round.turn) else Move.By.CLOCK
        due = Due(state.moved_at + pause * pace, by, round.turn)
    if round.exposed is None:
        return due
    fair_from = state.exposed_at + HOUSE_CATCH_WAIT * pace
    if round.exposed != round.turn and due.at <= fair_from:
        return due._replace(at=fair_from)
    catcher = next(filter(state.house_plays, round.others(round.exposed)), None)
    if catcher is not None and fair_from < due.at:
        return Due(fair_from, Move.By.HOUSE, catcher, "catch")
    return due


def _turn_seconds(state: GameState) -> int:
    return state.game.rules.turn_seconds or NO_CLOCK_TURN
