"""Table registries in the test's own process, each with a runtime of its own like a real one."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, Event

from django.db import connection, transaction

from lounge.lib.errors import RefusedError
from lounge.realtime.runtime import Runtime
from lounge.tables.live.registry import TableRegistry
from tests.support.services import wait_until


def on_processes(scenario, count=1, keeps_time=False):
    """Run `async def scenario(registry, …)` and give its result. Nothing passes between them."""

    async def run():
        registries = [TableRegistry(Runtime(), keeps_time=keeps_time) for _ in range(count)]
        try:
            return await asyncio.wait_for(scenario(*registries), 120)
        finally:
            for registry in registries:
                for code in list(registry.tables):
                    registry.unload(code)
                await registry.runtime.close()
            connection.close()

    return on_own_loop(run())


def on_own_loop(coroutine):
    """As `asyncio.run`, which would fail if Playwright were keeping a loop on this thread."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


async def eventually(condition):
    while not condition():
        await asyncio.sleep(0.01)


async def settle():
    """Let every task run until it has to wait for something."""
    for _ in range(20):
        await asyncio.sleep(0)


def at_once(*calls):
    """Make the calls together, each on its own connection. Gives each one's result or refusal."""
    start = Barrier(len(calls))

    def attempt(call):
        connection.ensure_connection()
        start.wait(60)
        try:
            return call()
        except RefusedError as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(attempt, calls))


def one_behind_another(first, second):
    """Like `at_once`, but `first` commits only when `second` has come to wait for its locks."""
    first_is_done, second_has_begun = Event(), Event()

    def second_is_waiting():
        if connection.vendor == "sqlite":
            return second_has_begun.is_set()  # Every transaction locks the whole file.
        with connection.cursor() as cursor:
            return cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone()

    def note_begin(execute, sql, *rest):
        if sql.startswith("BEGIN"):
            second_has_begun.set()
        return execute(sql, *rest)

    def lead():
        with transaction.atomic():
            answer = first()
            first_is_done.set()
            wait_until(second_is_waiting, "the second call to meet a lock")
        return answer

    def follow():
        assert first_is_done.wait(60)
        with connection.execute_wrapper(note_begin):
            return second()

    return at_once(lead, follow)
