"""Floors in the test's own process. Each has its own cache and connections, like a real process."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from lounge.tables.live.floor import Floor


def on_floors(scenario, count=1, keeps_time=False):
    """Run `async def scenario(floor, …)` and give its result. Nothing passes between the floors."""

    async def run():
        floors = [Floor(keeps_time=keeps_time) for _ in range(count)]
        try:
            return await asyncio.wait_for(scenario(*floors), 120)
        finally:
            for floor in floors:
                for code in list(floor.tables):
                    floor.forget(code)
                await asyncio.gather(*floor.tasks, return_exceptions=True)
                floor.database.close()
                floor.writer.close()
            connection.close()

    # Playwright may be keeping an event loop on this thread.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, run()).result()


async def eventually(condition):
    while not condition():
        await asyncio.sleep(0.01)


def at_once(*calls):
    """Make the calls together, each on its own connection. Gives each one's result or error."""
    start = Barrier(len(calls))

    def attempt(call):
        start.wait()
        try:
            return call()
        except Exception as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(attempt, calls))
