"""The threads on which the event loop talks to the database.

`database_sync_to_async` would put every socket on one thread, where one slow query stalls every
table.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import Any, TypeVar, TypeVarTuple

from django.db import InterfaceError, OperationalError, connection
from django.db.backends.base.base import BaseDatabaseWrapper

from lounge.tables.live.patience import within

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

WORKERS = 3
HUNG_AFTER = 3

# The errors that say the database is away or overwhelmed, rather than that a query was wrong.
OUTAGES = (OperationalError, InterfaceError)


def unpooled_connection() -> BaseDatabaseWrapper:
    """One that never queues for the pool, and that says why when it cannot connect."""
    own = connection.copy()
    own.settings_dict["OPTIONS"].pop("pool", None)
    return own


class Database:
    def __init__(self) -> None:
        self.unreachable = False
        """While this is so, work is refused at once instead of queueing behind timeouts."""
        self._workers = ThreadPoolExecutor(WORKERS, "lounge-database")
        self._awaited: set[asyncio.Future[Any]] = set()
        self._prober = ThreadPoolExecutor(1, "lounge-probe")
        self._line: BaseDatabaseWrapper | None = None

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        def job() -> T:
            try:
                return work(*arguments)
            finally:
                connection.close()

        return await self.run_on(self._workers, job)

    async def run_on(
        self, threads: Executor, work: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """Wait for work, but not through an outage. Work that had begun may still commit."""
        if not self.unreachable:
            answer = asyncio.get_running_loop().run_in_executor(threads, work, *arguments)
            self._awaited.add(answer)
            try:
                return await answer
            except asyncio.CancelledError:
                if (task := asyncio.current_task()) and task.cancelling():
                    raise
            finally:
                self._awaited.discard(answer)
        raise OperationalError("the database is unreachable")

    async def probe(self) -> None:
        """Find out whether the database answers, and raise one of OUTAGES if it does not."""
        try:
            await within(HUNG_AFTER, asyncio.wrap_future(self._prober.submit(self._ask)))
        except TimeoutError:
            self._give_up()
            raise OperationalError(f"no answer in {HUNG_AFTER} s") from None
        except OUTAGES:
            self._give_up()
            raise
        self.unreachable = False

    def close(self) -> None:
        self._prober.submit(self._drop_line)
        self._prober.shutdown()
        self._workers.shutdown()

    def _give_up(self) -> None:
        self.unreachable = True
        for answer in self._awaited:
            answer.cancel()

    def _drop_line(self) -> None:
        line, self._line = self._line, None
        if line:
            line.close()

    def _ask(self) -> None:
        # The connection is kept, so that even the quickest restart is noticed.
        line = self._line = self._line or unpooled_connection()
        try:
            with line.cursor() as cursor:
                cursor.execute("SELECT 1")
        except OUTAGES:
            self._drop_line()
            raise
        if self.unreachable and (pool := getattr(connection, "pool", None)):
            # Left to itself, the pool sleeps longer after each dead connection that it hands out.
            pool.check()
