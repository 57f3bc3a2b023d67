"""The periodic job that empties the outbox."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial

from django.db import connection
from django.dispatch import receiver

from lounge.lib.outbox import sending
from lounge.realtime import process
from lounge.realtime.messages import Changed
from lounge.realtime.runtime import Runtime

TOPIC = "outbox"


async def send_due(runtime: Runtime, kind: sending.Kind) -> None:
    async def send_next() -> bool:
        return await runtime.database.run_on(_threads(kind), partial(_send_next, kind))

    async def send_the_rest() -> None:
        while await send_next():
            pass

    if await send_next():
        await asyncio.gather(*(send_the_rest() for _ in range(kind.at_once)))


@receiver(sending.added)
def wake(**_: object) -> None:
    process.publish(TOPIC, Changed())


@cache
def _threads(kind: sending.Kind) -> ThreadPoolExecutor:
    """Its own, so that a slow service holds up neither the tables' queries nor another kind."""
    return ThreadPoolExecutor(kind.at_once, f"lounge-{kind.name}")


def _send_next(kind: sending.Kind) -> bool:
    try:
        return sending.send_next(kind)
    finally:
        connection.close()
