"""What the processes that hold a table tell each other."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from lounge.realtime.messages import Message


@dataclass(frozen=True)
class Holding(Message):
    """This process holds the table too, and must hear of its moves."""

    answering: bool


@dataclass(frozen=True)
class Logged(Message):
    """This entry has been committed."""

    game: int
    entry: list[Any]
