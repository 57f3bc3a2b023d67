"""Group commit: log entries that arrive together are written in one transaction."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Sized
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from lounge.realtime.database import Database
from lounge.tables.games.log import Row, insert

LARGEST_BATCH = 150
# Each table that is answered builds and sends its screens in the loop's next turn. Whatever takes
# several turns, such as a result or a rematch, would wait for a whole batch of them in each.
ANSWERED_AT_ONCE = 16
# A commit costs far more than a row, so a process with many tables waits briefly for more rows.
MANY_TABLES = 150
ENOUGH_ROWS = 10
WAIT_FOR_EACH_TABLE = 0.00004
LONGEST_WAIT = 0.01
# After this many seconds unused, a connection may have been closed at the other end.
IDLE_AFTER = 0.5


class Writer:
    """One thread with a connection of its own, so that moves never queue behind pages."""

    def __init__(self, database: Database, tables: Sized) -> None:
        self._database = database
        self._tables = tables
        self._thread = ThreadPoolExecutor(1, "lounge-log")
        self._waiting: list[tuple[Row, asyncio.Future[bool]]] = []
        self._flushing: asyncio.Task[None] | None = None
        self._wrote_at = 0.0

    async def append(self, row: Row) -> bool:
        """Commit an entry. Return False if another process already used its sequence number."""
        answer: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((row, answer))
        if self._flushing is None:
            self._flushing = asyncio.create_task(self._flush())
        return await answer

    def reconnect(self) -> None:
        self._thread.submit(lambda: connection.close())

    def close(self) -> None:
        self.reconnect()
        self._thread.shutdown()

    def _insert(self, rows: list[Row]) -> set[int]:
        is_idle = connection.connection and time.monotonic() > self._wrote_at + IDLE_AFTER
        if is_idle and not connection.is_usable():
            connection.close()
        self._wrote_at = time.monotonic()
        return insert(rows)

    async def _flush(self) -> None:
        while self._waiting:
            if len(self._waiting) < ENOUGH_ROWS and len(self._tables) >= MANY_TABLES:
                await asyncio.sleep(min(len(self._tables) * WAIT_FOR_EACH_TABLE, LONGEST_WAIT))
            batch, self._waiting = self._waiting[:LARGEST_BATCH], self._waiting[LARGEST_BATCH:]
            rows = [row for row, _ in batch]
            try:
                won = await self._database.run_on(self._thread, self._insert, rows)
            except Exception as error:
                self.reconnect()
                for _, answer in batch:
                    if not answer.done():
                        answer.set_exception(error)
            else:
                for number, (row, answer) in enumerate(batch):
                    if number and number % ANSWERED_AT_ONCE == 0:
                        await asyncio.sleep(0)
                    if not answer.done():
                        answer.set_result(row.game_id in won)
        self._flushing = None
