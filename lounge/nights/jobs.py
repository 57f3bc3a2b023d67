"""The periodic jobs, in every process, that move nights on."""

from __future__ import annotations

import time
from datetime import UTC, datetime
from functools import partial

from lounge.nights import asking, progress
from lounge.nights.models import Night
from lounge.realtime.runtime import Runtime

LOOK_SECONDS = 0.5
ASK_SECONDS = 4
FAULT_RETRY_SECONDS = 3


def begin(runtime: Runtime) -> None:
    runtime.every(LOOK_SECONDS, partial(_look, runtime, {}))
    runtime.every(ASK_SECONDS, partial(runtime.database.run, asking.ask_ahead))


async def _look(runtime: Runtime, failed_at: dict[int, float]) -> None:
    if runtime.database_down:
        return
    for night in await runtime.database.run(lambda: list(progress.due())):
        if time.time() > failed_at.get(night.pk, 0) + FAULT_RETRY_SECONDS:
            # One night's fault is logged, and holds up no other.
            await runtime.attempt(_move_on(runtime, night, failed_at))


async def _move_on(runtime: Runtime, night: Night, failed_at: dict[int, float]) -> None:
    failed_at[night.pk] = time.time()
    awake_since = datetime.fromtimestamp(runtime.awake_since, UTC)
    await runtime.database.run(progress.move_on, night, awake_since)
    del failed_at[night.pk]
