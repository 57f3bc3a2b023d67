"""Every table that this process holds."""

from __future__ import annotations

import asyncio
import time

from django.db import Error as DatabaseError

from lounge.lib.errors import TryAgainError
from lounge.realtime.batch import Batch
from lounge.realtime.runtime import Runtime
from lounge.tables.games import snapshot
from lounge.tables.live.table import LiveTable
from lounge.tables.live.writer import Writer


class TableRegistry:
    def __init__(self, runtime: Runtime, keeps_time: bool = True) -> None:
        self.runtime = runtime
        self.tables: dict[str, LiveTable] = {}
        self._writer = Writer(runtime.database, self.tables)
        self._keeps_time = keeps_time
        self._loads = Batch(snapshot.load_all)
        self._loading: dict[str, asyncio.Event] = {}
        runtime.on_recovery.append(self._recover)
        runtime.on_close.callback(self._writer.close)

    async def table(self, code: str) -> LiveTable:
        """The table, caught up with the database."""
        # After a restart everyone at a table asks at once, and one replay of its log will do.
        while loading := self._loading.get(code):
            await loading.wait()
        if table := self.tables.get(code):
            table.used_at = time.time()
            await table.log.catch_up()
            return table
        self._loading[code], database = asyncio.Event(), self.runtime.database
        try:
            found = await self._loads.get(database, code)
            # Read alone, a table that is missing or broken raises its own error.
            found = found or await database.run(snapshot.catch_up, code, None, None)
        except DatabaseError as error:
            self.runtime.database_failed(error)
            raise TryAgainError from None
        finally:
            self._loading.pop(code).set()
        self.tables[code] = LiveTable(self.runtime, self._writer, *found, self._keeps_time)
        return self.tables[code]

    def games_in_play(self) -> int:
        return sum(table.log.in_play for table in list(self.tables.values()))

    def forget(self, code: str) -> None:
        self.tables.pop(code).forget()

    def stop_clocks(self) -> None:
        """A process on its way out starts nothing new."""
        self._keeps_time = False
        for table in self.tables.values():
            table.timekeeper.stop()

    async def _recover(self) -> None:
        """The database is back, and every clock has started afresh."""
        self._writer.reconnect()
        for table in list(self.tables.values()):
            await self.runtime.attempt(table.show())
