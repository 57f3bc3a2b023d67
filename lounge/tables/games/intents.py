"""What to log for something that a person asks for, or that has fallen due."""

from __future__ import annotations

from random import Random
from typing import NamedTuple

from django.utils.translation import gettext as _

import whot
from lounge.lib.errors import RefusedError
from lounge.tables.games import clock
from lounge.tables.games.state import GameState
from lounge.tables.values.entries import By, TableEvent
from lounge.tables.values.info import GameInfo
from whot import house
from whot.moves import CALLS


class Intent(NamedTuple):
    """A log entry before it is given a sequence number and a time."""

    by: str
    seat: int | None
    move: str


def when_due(state: GameState, due: clock.Due, game: GameInfo) -> Intent:
    """In a prepared deal, a house player that plays by chance chooses alike every time."""
    if due.move:
        return Intent(due.by, due.seat, due.move)
    assert due.seat is not None
    # The host's choice of level is for opponents, not for a person's own cards.
    level = game.house_level if state.people[due.seat] is None else "normal"
    view = state.game.view(due.seat)
    # The hand is in the seed so that no player can work the choice out.
    hand = " ".join(map(str, view.hand))
    chance = Random(f"{game.hash} {state.step} {hand}") if game.prepared else None
    chosen = house.choose(view, level, chance, edition=game.house_edition)
    return Intent(due.by, due.seat, str(chosen))


def move(state: GameState, seat: int, made: whot.Move, step: object) -> Intent:
    # A form sends the step as text and a script may send a number.
    is_fresh = step == str(state.step) or (type(step) is int and step == state.step)
    if made not in CALLS and not is_fresh:
        raise RefusedError(_("The table had moved on, so that tap was dropped"))
    return Intent(By.PERSON, seat, str(made))


def pause(state: GameState, seat: int) -> Intent | None:
    if state.paused == "asked" or not clock.may_pause(state):
        return None
    return Intent(By.PERSON, seat, TableEvent.PAUSE)


def resume(state: GameState, seat: int) -> Intent | None:
    return Intent(By.PERSON, seat, TableEvent.RESUME) if state.paused else None


def resume_after_drop(state: GameState, seat: int) -> Intent | None:
    """End a pause that a dropped connection caused. A page load counts as being back."""
    return resume(state, seat) if state.paused == "dropped" else None


def come_back(state: GameState, seat: int) -> Intent | None:
    return Intent(By.PERSON, seat, TableEvent.BACK) if state.house_plays(seat) else None


def choose_speed(state: GameState, seat: int, speed: str) -> Intent | None:
    person = state.people[seat]
    return Intent(By.PERSON, seat, speed) if person and person.speed != speed else None


def abandon(state: GameState, seat: int) -> Intent | None:
    """End a game against the house with no winner. It is not recorded as leaving."""
    return Intent(By.PERSON, seat, TableEvent.ABANDON) if state.alone else None
