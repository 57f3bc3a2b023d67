"""Look-ups that are asked for together share their queries."""

import asyncio
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from lounge.realtime.database import Database

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


class Batch(Generic[Key, Value]):
    """One batch is at the database at a time, and whoever asks meanwhile joins the next.

    So nobody is answered from a read that began before they asked.
    """

    def __init__(self, look_up: Callable[[set[Key]], dict[Key, Value]]) -> None:
        self._look_up = look_up
        self._keys: set[Key] = set()
        self._next: asyncio.Task[dict[Key, Value]] | None = None
        self._last: asyncio.Task[dict[Key, Value]] | None = None

    async def get(self, database: Database, key: Key) -> Value | None:
        self._keys.add(key)
        if self._next is None:
            self._next = asyncio.create_task(self._run(database))
        return (await asyncio.shield(self._next)).get(key)

    async def _run(self, database: Database) -> dict[Key, Value]:
        if self._last and not self._last.done():
            await asyncio.wait([self._last])
        keys, self._keys = self._keys, set()
        self._last, self._next = self._next, None
        return await database.run(self._look_up, keys)
