"""What a game's log holds."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple


class By(StrEnum):
    PERSON = "person"
    HOUSE = "house"
    CLOCK = "clock"
    TABLE = "table"
    STAFF = "staff"


class Ending(StrEnum):
    WON = "won"
    ABANDONED = "abandoned"
    CLOSED = "closed"
    STALLED = "stalled"


class TableEvent(StrEnum):
    """Entries in the log that are not moves, and so never reach the engine's `play`."""

    DEAL = "deal"
    COUNT = "count"
    AWAY = "away"
    BACK = "back"
    LEAVE = "leave"
    ONLINE = "online"
    OFFLINE = "offline"
    PAUSE = "pause"
    RESUME = "resume"
    ABANDON = "abandon"
    CLOSE = "close"


class Speed(StrEnum):
    """How fast the house plays, slowest first. A person's choice of one is an entry too."""

    RELAXED = "relaxed"
    BRISK = "brisk"
    INSTANT = "instant"


SPEEDS = tuple(Speed)
TABLE_EVENTS = frozenset((*TableEvent, *SPEEDS))


class Entry(NamedTuple):
    """A row of the log, with its time in seconds."""

    seq: int
    at: float
    seat: int | None
    move: str
    by: str
