"""The threads on which the event loop talks to the database.

`database_sync_to_async` would put every socket on one thread, where one slow query stalls every
table.
"""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import Any, TypeVar, TypeVarTuple

from django.db import InterfaceError, InternalError, OperationalError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import translation

from lounge.lib import locks
from lounge.lib.errors import TryAgainError
from lounge.lib.timeouts import within
from lounge.realtime import writable

logger = logging.getLogger(__name__)

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

WORKERS = 3
# Two, so that one slow piece of work does not hold up the rest. More would only share the GIL.
WORKERS_APART = 2
HUNG_AFTER = 3

# The errors that say the database is away, overwhelmed, full or read-only (which PostgreSQL
# files under "internal"), rather than that a query was wrong.
OUTAGES = (OperationalError, InterfaceError, InternalError)


def unpooled_connection() -> BaseDatabaseWrapper:
    """One that never queues for the pool, and that says why when it cannot connect."""
    own = connection.copy()
    own.settings_dict["OPTIONS"].pop("pool", None)
    return own


def _check_pool() -> None:
    """Drop dead connections now, since the pool backs off after each one that a request meets."""
    if pool := getattr(connection, "pool", None):
        pool.check()


class Database:
    def __init__(self) -> None:
        self.unreachable = False
        """While this is so, work is refused at once instead of queueing behind timeouts."""
        self.in_doubt = False
        """Whether there has been a sign of trouble since the last probe began."""
        self._workers = ThreadPoolExecutor(WORKERS, "lounge-database")
        self._apart = ThreadPoolExecutor(WORKERS_APART, "lounge-apart")
        self._awaited: set[asyncio.Future[Any]] = set()
        self._prober = ThreadPoolExecutor(1, "lounge-probe")
        self._probing: asyncio.Task[None] | None = None
        self._own: BaseDatabaseWrapper | None = None

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        return await self._run(self._workers, work, *arguments)

    async def run_apart(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """For work that people wait for and that comes in bursts, such as the ends of games.

        It has threads of its own, so that a burst holds up no other work.
        """
        return await self._run(self._apart, work, *arguments)

    async def _run(
        self, threads: Executor, work: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        language = translation.get_language()

        def job() -> T:
            try:
                with translation.override(language):
                    return locks.retrying(work)(*arguments)
            except locks.ConflictError as error:
                logger.warning("Work kept conflicting with other work: %s", error)
                raise TryAgainError from error
            finally:
                connection.close()

        return await self.run_on(threads, job)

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

    async def check_pool(self) -> None:
        """A server may close connections that it finds idle."""
        await self.run(_check_pool)

    def doubt(self) -> None:
        """Have the next probe try a write."""
        self.in_doubt = True

    async def probe(self) -> None:
        """Raise one of OUTAGES unless the database is usable. Callers at one time share a probe."""
        if self._probing is None or self._probing.done():
            self._probing = asyncio.create_task(self._probe())
        await asyncio.shield(self._probing)

    def close(self) -> None:
        self._prober.submit(self._drop_connection)
        self._prober.shutdown()
        self._workers.shutdown()
        self._apart.shutdown()

    async def _probe(self) -> None:
        # A full database answers every read, so after trouble only a write will do.
        check = self._try_afresh if self.in_doubt or self.unreachable else self._ask
        self.in_doubt = False
        try:
            await within(HUNG_AFTER, asyncio.wrap_future(self._prober.submit(check)))
        except TimeoutError:
            self._give_up()
            raise OperationalError(f"no answer in {HUNG_AFTER} s") from None
        except OUTAGES:
            self._give_up()
            raise
        self.unreachable = False

    def _give_up(self) -> None:
        self.unreachable = True
        for answer in self._awaited:
            answer.cancel()

    def _drop_connection(self) -> None:
        own, self._own = self._own, None
        if own:
            own.close()

    def _ask(self) -> None:
        # The connection is kept, so that even the quickest restart is noticed.
        own = self._own = self._own or unpooled_connection()
        try:
            writable.ask(own)
        except OUTAGES:
            self._drop_connection()
            raise

    def _try_afresh(self) -> None:
        # After a failover, old connections may lead to a server that is no longer the primary.
        self._drop_connection()
        self._own = unpooled_connection()
        writable.try_a_write(self._own)
        if self.unreachable and (pool := getattr(connection, "pool", None)):
            pool.drain()
