"""A timeout for another service, which does not count time that this process was stalled."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

T = TypeVar("T")

SLICES = 10


async def within(seconds: float, work: Awaitable[T]) -> T:
    """Like `asyncio.wait_for`, but one long stall of the event loop uses up only a slice of it."""
    answer = asyncio.ensure_future(work)
    try:
        for _ in range(SLICES):
            await asyncio.wait([answer], timeout=seconds / SLICES)
            if answer.done():
                return answer.result()
        raise TimeoutError
    finally:
        answer.cancel()
