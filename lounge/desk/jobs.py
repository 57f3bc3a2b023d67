"""What the desk does by itself under `serve`."""

from functools import partial

from accounts import held_names, notices, suspensions
from lounge.desk import announcements, days, headcount, reports
from lounge.realtime import presence
from lounge.realtime.runtime import Runtime

LOOK_SECONDS = 15
CLEAN_UP_SECONDS = 60 * 60


def begin(runtime: Runtime) -> None:
    announcements.watch(runtime)
    headcount.keep_up(runtime)
    runtime.every(LOOK_SECONDS, partial(runtime.run_queued, suspensions.lift_those_served))
    runtime.every(LOOK_SECONDS, partial(_count_days, runtime))
    runtime.every(CLEAN_UP_SECONDS, partial(runtime.run_queued, _clean_up))


async def _count_days(runtime: Runtime) -> None:
    for day in await runtime.database.run(days.due):
        await runtime.run_queued(days.count, day)


def _clean_up() -> None:
    notices.delete_old()
    held_names.delete_lapsed()
    reports.delete_old()
    headcount.delete_lapsed()
    presence.delete_lapsed()
