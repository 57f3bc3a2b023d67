"""The periodic job that empties the outbox."""

from concurrent.futures import ThreadPoolExecutor

from django.db import connection
from django.dispatch import receiver

from lounge.lib.outbox import sending
from lounge.realtime import process
from lounge.realtime.messages import Changed
from lounge.realtime.runtime import Runtime

TOPIC = "outbox"

# A thread of its own, so that a slow mail server holds up none of the tables' queries.
_thread = ThreadPoolExecutor(1, "lounge-outbox")


async def send_due(runtime: Runtime) -> None:
    while await runtime.database.run_on(_thread, _send_next):
        pass


@receiver(sending.added)
def wake(**_: object) -> None:
    process.publish(TOPIC, Changed())


def _send_next() -> bool:
    try:
        return sending.send_next()
    finally:
        connection.close()
