"""Every table that this process holds, and what they share."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from contextvars import Context
from typing import Any

from django.db import Error as DatabaseError

from lounge.tables.errors import TryAgainError
from lounge.tables.games import snapshot
from lounge.tables.live.bus import Bus
from lounge.tables.live.database import OUTAGES, Database
from lounge.tables.live.table import LiveTable
from lounge.tables.live.writer import Writer

logger = logging.getLogger(__name__)

LONGEST_TURN = 0.25


class Floor:
    def __init__(self, keeps_time: bool = True) -> None:
        self.loop = asyncio.get_running_loop()
        self.bus = Bus()
        self.database = Database()
        self.tables: dict[str, LiveTable] = {}
        self.writer = Writer(self.database, self.tables)
        self._loading: dict[str, asyncio.Event] = {}
        self._turn = asyncio.Lock()
        self.keeps_time = keeps_time
        self.awake_since = time.time()
        self.database_down = False
        self.tasks: set[asyncio.Task[None]] = set()

    async def table(self, code: str) -> LiveTable:
        """The table, caught up with the database."""
        # After a restart everyone at a table asks at once, and one replay of its log will do.
        while loading := self._loading.get(code):
            await loading.wait()
        if table := self.tables.get(code):
            table.used_at = time.time()
            await table.log.catch_up()
            return table
        self._loading[code] = asyncio.Event()
        try:
            found = await self.database.run(snapshot.catch_up, code, None, None)
        except DatabaseError as error:
            self.database_failed(error)
            raise TryAgainError from None
        finally:
            self._loading.pop(code).set()
        self.tables[code] = LiveTable(self, *found)
        return self.tables[code]

    async def in_turn(self, work: Callable[..., None], *arguments: object) -> None:
        """Database work that can wait. Several threads of it would take the GIL from the moves."""
        async with self._turn:
            job = asyncio.ensure_future(self.database.run(work, *arguments))
            # A job that is stuck must not hold up the rest.
            await asyncio.wait([job], timeout=LONGEST_TURN)
        await job

    def games_in_play(self) -> int:
        return sum(table.log.in_play for table in list(self.tables.values()))

    def forget(self, code: str) -> None:
        self.tables.pop(code).forget()

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run something in the background, where its failure is logged and harms nothing else."""
        task = self.loop.create_task(work, context=Context())
        self.tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def stop_clocks(self) -> None:
        """A process on its way out starts nothing new."""
        self.keeps_time = False
        for table in self.tables.values():
            table.timekeeper.stop()

    async def check_database(self) -> None:
        """Raise TryAgainError unless the database answers right now."""
        try:
            await self.database.probe()
        except OUTAGES as error:
            self.database_failed(error)
            raise TryAgainError from None
        self.database_answered()

    def database_failed(self, error: Exception) -> None:
        """An outage stops every clock. Any other error is the fault of one query alone."""
        if not isinstance(error, OUTAGES):
            logger.error("A query failed", exc_info=error)
        elif not self.database_down:
            logger.error("The database is not answering: %s", error)
            self.database_down = True

    def database_answered(self) -> None:
        if self.database_down and not self.database.unreachable:
            logger.info("The database is back")
            self.database_down = False
            self.awake_since = time.time()
            self.writer.reconnect()
            self.spawn(self._show_new_clocks())

    async def _show_new_clocks(self) -> None:
        for table in list(self.tables.values()):
            await asyncio.wait([self.spawn(table.audience.show(table.scene()))])

    def _finished(self, task: asyncio.Task[None]) -> None:
        self.tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, DatabaseError):
            self.database_failed(error)
        elif error and not isinstance(error, TryAgainError):
            logger.error("A background task failed", exc_info=error)
