"""What the processes that hold a table tell each other."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from lounge.realtime.messages import Changed, Message


@dataclass(frozen=True)
class Subscribed(Message):
    """The sender has the table in memory too, and must be sent each new entry."""

    is_reply: bool


@dataclass(frozen=True)
class Saved(Changed):
    """The table has changed. A process that has this version of it need not look again."""

    version: int


@dataclass(frozen=True)
class Logged(Message):
    """This entry has been committed."""

    game: int
    entry: list[Any]
