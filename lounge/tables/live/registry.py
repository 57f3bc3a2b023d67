"""The tables that this process holds in memory, and how a view or a command reaches one."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from django.db import Error as DatabaseError

from lounge.lib.errors import TryAgainError
from lounge.realtime import process
from lounge.realtime.batch import Batch
from lounge.realtime.runtime import Runtime
from lounge.tables.games import loading, positions
from lounge.tables.games.positions import Position
from lounge.tables.live import metrics
from lounge.tables.live.between_games import ResultQueue
from lounge.tables.live.table import LiveTable
from lounge.tables.live.writer import Writer

T = TypeVar("T")


class TableRegistry:
    def __init__(self, runtime: Runtime, keeps_time: bool = True) -> None:
        self.runtime = runtime
        self.tables: dict[str, LiveTable] = {}
        self.results = ResultQueue(runtime.database, self.tables)
        self._writer = Writer(runtime.database, self.tables)
        self._keeps_time = keeps_time
        self._loads = Batch(loading.load_all)
        self._loading: dict[str, asyncio.Event] = {}
        runtime.on_recovery.append(self._recover)
        runtime.on_close.callback(self._writer.close)

    async def table(self, code: str, stored: Position | None = None) -> LiveTable:
        """The table, caught up with the database, or with what the caller has just read there."""
        # After a restart everyone at a table asks at once, and one replay of its log will do.
        while loaded := self._loading.get(code):
            await loaded.wait()
        if table := self.tables.get(code):
            table.used_at, log = time.time(), table.log
            if stored is None or log.must_reread or stored > positions.held(log.table, log.state):
                await log.catch_up()
            return table
        self._loading[code], database = asyncio.Event(), self.runtime.database
        try:
            found = await self._loads.get(database, code)
            # The batch skips a missing or broken table. Loading it alone raises the real error.
            found = found or await database.run(loading.catch_up, code, None, None)
        except DatabaseError as error:
            self.runtime.database_failed(error)
            raise TryAgainError from None
        finally:
            self._loading.pop(code).set()
        self.tables[code] = LiveTable(
            self.runtime, self._writer, self.results, *found, self._keeps_time
        )
        return self.tables[code]

    def games_in_play(self) -> int:
        return sum(table.log.in_play for table in list(self.tables.values()))

    def unload(self, code: str) -> None:
        self.tables.pop(code).unload()

    def stop_clocks(self) -> None:
        """Called at shutdown, so that this process makes no more timed moves."""
        self._keeps_time = False
        for table in self.tables.values():
            table.timekeeper.stop()

    async def _recover(self) -> None:
        """Once the database is back, reconnect and show viewers their restarted turn clocks."""
        self._writer.reconnect()
        for table in list(self.tables.values()):
            await self.runtime.attempt(table.show())


_registry: TableRegistry | None = None


def start(runtime: Runtime) -> None:
    """Create this process's registry. It is called once, at start-up."""
    global _registry
    _registry = TableRegistry(runtime)
    metrics.GAMES.set_function(_registry.games_in_play)


def tables() -> TableRegistry:
    if _registry is None:
        raise RuntimeError("Live tables run only under `whot-lounge serve`")
    return _registry


def at_table(
    code: str, action: Callable[[LiveTable], Awaitable[T]], stored: Position | None = None
) -> T:
    """From a thread: catch a table up, do something at it on the event loop, and wait."""

    async def act(runtime: Runtime) -> T:
        # A management command has no registry, so it gets a temporary one that runs no timers.
        registry = _registry or TableRegistry(runtime, keeps_time=False)
        return await action(await registry.table(code, stored))

    return process.run(act)
