"""The job that empties the outbox."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context

from django.db import connection

from lounge.lib.outbox import sending
from lounge.realtime.runtime import Runtime

LOOK_SECONDS = 5


def keep_sending(runtime: Runtime) -> None:
    """Send what this process adds at once, and now and then whatever else has come due."""
    # A thread of its own, so that a slow mail server holds up none of the tables' queries.
    thread, added = ThreadPoolExecutor(1, "lounge-outbox"), asyncio.Event()

    def wake(**_: object) -> None:
        runtime.loop.call_soon_threadsafe(added.set, context=Context())

    async def send_what_is_due() -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(added.wait(), LOOK_SECONDS)
        added.clear()
        while await runtime.database.run_on(thread, _send_next):
            pass

    sending.added.connect(wake, weak=False)
    added.set()
    runtime.every(0, send_what_is_due)


def _send_next() -> bool:
    try:
        return sending.send_next()
    finally:
        connection.close()
