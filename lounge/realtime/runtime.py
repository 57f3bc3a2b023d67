"""What everything on one process's event loop shares."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from contextlib import ExitStack
from contextvars import Context
from typing import Any, TypeVar

from django.db import Error as DatabaseError

from lounge.lib.errors import TryAgainError
from lounge.lib.queues import AsyncQueue
from lounge.realtime.admission import Admission
from lounge.realtime.bus import Bus
from lounge.realtime.database import OUTAGES, Database
from lounge.realtime.messages import Changed
from lounge.realtime.presence import Reporter

logger = logging.getLogger(__name__)

T = TypeVar("T")

LONGEST_TURN = 0.25
OUTAGE_TOPIC = "outage"


class Runtime:
    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.bus = Bus()
        self.admission = Admission(self.bus)
        self.database = Database()
        self.presence = Reporter(self.database, self.bus)
        self.awake_since = time.time()
        """When this process, or its database, last came up."""
        self.database_down = False
        self.on_recovery: list[Callable[[], Coroutine[Any, Any, None]]] = []
        self.on_close = ExitStack()
        self.tasks: set[asyncio.Task[None]] = set()
        self._background = AsyncQueue(lambda: 1)
        self.bus.subscribe(OUTAGE_TOPIC, lambda _: self.database.doubt())

    async def close(self) -> None:
        """Finish what was spawned. It is for a runtime that has no periodic jobs."""
        await asyncio.gather(*self.tasks, return_exceptions=True)
        await self.bus.flush()
        self.database.close()
        self.on_close.close()

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run something in the background, where its failure is logged and harms nothing else."""
        task = self.loop.create_task(work, context=Context())
        self.tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    async def attempt(self, work: Coroutine[Any, Any, None]) -> None:
        """Spawn something and wait for it. A failure is logged, not raised."""
        await asyncio.wait([self.spawn(work)])

    async def run_queued(self, work: Callable[..., T], *arguments: object) -> T:
        """Database work that can wait. Several threads of it would take the GIL from the loop."""
        with await self._background.turn() as turn:
            turn.close_after(LONGEST_TURN)
            return await self.database.run(work, *arguments)

    async def check_database(self) -> None:
        """Raise TryAgainError unless the database is usable right now."""
        try:
            await self.database.probe()
        except OUTAGES as error:
            self.database_failed(error)
            raise TryAgainError from None
        if self.database_down and not (self.database.in_doubt or self.database.unreachable):
            logger.info("The database is back")
            self.database_down, self.awake_since = False, time.time()
            for recover in self.on_recovery:
                self.spawn(recover())

    def database_failed(self, error: Exception) -> None:
        """An outage stops every clock. Any other error is the fault of one query alone."""
        if not isinstance(error, OUTAGES):
            logger.error("A query failed", exc_info=error)
            return
        self.database.doubt()
        if not self.database_down:
            logger.error("The database cannot be used: %s", error)
            self.database_down = True
            # A process that has had nothing to write would keep its clocks running.
            self.bus.tell_others(OUTAGE_TOPIC, Changed())

    def _finished(self, task: asyncio.Task[None]) -> None:
        self.tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, DatabaseError):
            self.database_failed(error)
        elif error and not isinstance(error, TryAgainError):
            logger.error("A background task failed", exc_info=error)
