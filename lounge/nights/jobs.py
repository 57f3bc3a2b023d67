"""The periodic job that advances nights."""

import asyncio
import time
from datetime import UTC, datetime, timedelta

from lounge.nights import progress
from lounge.nights.models import Night
from lounge.realtime.runtime import Runtime

FAULT_RETRY_SECONDS = 3
# Longer than the time between runs, so that a round is dealt the moment that it is due.
LOOK_AHEAD = timedelta(seconds=0.75)

_failed_at: dict[int, float] = {}


async def advance_due(runtime: Runtime) -> None:
    if runtime.database_down:
        return
    for night in await runtime.database.run(lambda: list(progress.due(LOOK_AHEAD))):
        if night.due_at:
            await asyncio.sleep(night.due_at.timestamp() - time.time())
        if time.time() > _failed_at.get(night.pk, 0) + FAULT_RETRY_SECONDS:
            # An error in one night is logged, and the others still advance.
            await runtime.attempt(_advance(runtime, night))


async def _advance(runtime: Runtime, night: Night) -> None:
    _failed_at[night.pk] = time.time()
    awake_since = datetime.fromtimestamp(runtime.awake_since, UTC)
    await runtime.database.run(progress.advance, night, awake_since)
    del _failed_at[night.pk]
