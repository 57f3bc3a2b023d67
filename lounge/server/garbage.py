"""Collecting garbage by the clock, since every table waits while it is done.

Python collects when allocations outrun frees. A move frees as much as it makes, so left alone the
young generation grows to hold every table's latest screens, and takes 30 ms at 1,000 tables.
"""

import asyncio
import gc
import sys
import time

YOUNG_SECONDS = 0.25
MIDDLE_SECONDS = 2 * 60
FULL_SECONDS = 30 * 60
# In blocks of memory: a few hundred sockets. A whole crowd at once would make a long pause.
MIDDLE_GROWTH = 200_000
# Python's own thresholds, left high enough to act only on a burst between two collections.
THRESHOLDS = 20_000, 1_000, 1_000


async def collect_regularly() -> None:
    # What Django has loaded is never garbage.
    gc.freeze()
    gc.set_threshold(*THRESHOLDS)
    middle_at = full_at = time.monotonic()
    blocks = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(YOUNG_SECONDS)
        now = time.monotonic()
        if now > full_at + FULL_SECONDS:
            gc.collect()
            full_at = now
        elif now > middle_at + MIDDLE_SECONDS or sys.getallocatedblocks() > blocks + MIDDLE_GROWTH:
            gc.collect(1)
            middle_at, blocks = now, sys.getallocatedblocks()
        else:
            gc.collect(0)
