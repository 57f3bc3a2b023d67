"""The parts of one table's screens that most moves leave as they were."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


class Kept:
    """What each function last built for each reader, which is a seat and a language.

    It lasts as long as its table. A cache for the whole process would miss at every move once its
    tables outnumbered its room, because they take turns.
    """

    def __init__(self) -> None:
        self._last: dict[object, tuple[object, Any]] = {}

    def get(self, reader: object, build: Callable[..., T], *values: object) -> T:
        last = self._last.get((reader, build))
        if last is None or last[0] != values:
            last = self._last[reader, build] = values, build(*values)
        built: T = last[1]
        return built
