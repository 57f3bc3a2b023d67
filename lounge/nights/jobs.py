"""The periodic job that advances nights."""

import time
from datetime import UTC, datetime

from lounge.nights import progress
from lounge.nights.models import Night
from lounge.realtime.runtime import Runtime

FAULT_RETRY_SECONDS = 3

_failed_at: dict[int, float] = {}


async def advance_due(runtime: Runtime) -> None:
    if runtime.database_down:
        return
    for night in await runtime.database.run(lambda: list(progress.due())):
        if time.time() > _failed_at.get(night.pk, 0) + FAULT_RETRY_SECONDS:
            # An error in one night is logged, and the others still advance.
            await runtime.attempt(_advance(runtime, night))


async def _advance(runtime: Runtime, night: Night) -> None:
    _failed_at[night.pk] = time.time()
    awake_since = datetime.fromtimestamp(runtime.awake_since, UTC)
    await runtime.database.run(progress.advance, night, awake_since)
    del _failed_at[night.pk]
