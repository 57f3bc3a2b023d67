"""The threads on which the event loop talks to the database.

`database_sync_to_async` would put every socket on one thread, where one slow query stalls every
table.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.db import connection

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

WORKERS = 3


class Database:
    def __init__(self) -> None:
        self._workers = ThreadPoolExecutor(WORKERS, "lounge-database")

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        def job() -> T:
            try:
                return work(*arguments)
            finally:
                connection.close()

        return await asyncio.get_running_loop().run_in_executor(self._workers, job)

    def close(self) -> None:
        self._workers.shutdown()
