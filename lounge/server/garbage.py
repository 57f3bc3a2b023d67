"""Collecting garbage by the clock, since every table waits while it is done.

Python collects when allocations outrun frees. A move frees as much as it makes, so left alone the
young generation grows to hold every table's latest screens, and takes 30 ms at 1,000 tables.
"""

import asyncio
import gc

YOUNG_SECONDS = 0.25
YOUNG_TO_A_MIDDLE = 480
MIDDLE_TO_A_FULL = 15
BURST = 20_000


def collect_regularly() -> None:
    # What Django has loaded is never garbage.
    gc.freeze()
    gc.set_threshold(BURST, YOUNG_TO_A_MIDDLE, MIDDLE_TO_A_FULL)
    _collect()


def _collect() -> None:
    _, young, middle = gc.get_count()
    gc.collect(2 if middle >= MIDDLE_TO_A_FULL else 1 if young >= YOUNG_TO_A_MIDDLE else 0)
    asyncio.get_running_loop().call_later(YOUNG_SECONDS, _collect)
