"""Collecting garbage by the clock, since every table waits while it is done.

Python collects when allocations outrun frees. A move frees as much as it makes, so left alone the
young generation grows to hold every table's latest screens, and takes 30 ms at 1,000 tables.
"""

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


def take_over() -> None:
    """Call it once Django has loaded, since none of that is ever garbage."""
    gc.freeze()
    gc.set_threshold(*THRESHOLDS)


class Collector:
    def __init__(self) -> None:
        self._middle_at = self._full_at = time.monotonic()
        self._blocks = sys.getallocatedblocks()

    async def collect(self) -> None:
        """The young generation, or an older one if that is due."""
        now, growth = time.monotonic(), sys.getallocatedblocks() - self._blocks
        if now > self._full_at + FULL_SECONDS:
            gc.collect()
            self._full_at = now
        elif now > self._middle_at + MIDDLE_SECONDS or growth > MIDDLE_GROWTH:
            gc.collect(1)
            self._middle_at, self._blocks = now, sys.getallocatedblocks()
        else:
            gc.collect(0)
