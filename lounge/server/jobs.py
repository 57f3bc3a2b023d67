"""The one list of periodic jobs. Every serving process runs them all, so nothing needs cron."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from inspect import iscoroutinefunction
from typing import Any, NamedTuple

from accounts import guests, held_names, links, notices, suspensions
from accounts.sessions import SessionStore
from lounge.clubs import scoring
from lounge.desk import announcements, days, headcount, reports
from lounge.hall import asking
from lounge.hall import jobs as hall
from lounge.lib.brand import models as brand
from lounge.lib.outbox import sending
from lounge.nights import jobs as nights
from lounge.nights import reminders
from lounge.ratings import recalculating
from lounge.realtime import presence, process, sockets
from lounge.realtime.runtime import Runtime
from lounge.server import garbage, outbox, schema
from lounge.server.backups import rotation
from lounge.tables import live
from lounge.tables.games import log
from lounge.tables.live import sweep
from lounge.tables.live.registry import TableRegistry

MINUTE, HOUR = 60, 60 * 60
BETWEEN_BATCHES = 0.1


class Job(NamedTuple):
    """It runs at start-up, and again `seconds` after each run ends, even one that failed."""

    seconds: float
    work: Callable[[], Any]
    """A coroutine function runs on the event loop. Any other is queued for a database thread."""
    wake_on: str = ""
    """A topic on the bus. A message there starts the next run at once."""


def all_jobs(runtime: Runtime, tables: TableRegistry) -> list[Job]:
    return [
        # The process
        Job(garbage.YOUNG_SECONDS, garbage.Collector().collect),
        Job(0.5, runtime.check_database),
        Job(1, runtime.database.check_pool),
        Job(1, runtime.presence.report),
        Job(5, sockets.check_sign_ins),
        *(
            Job(5, partial(outbox.send_due, runtime, kind), wake_on=outbox.TOPIC)
            for kind in sending.KINDS.values()
        ),
        Job(5, schema.stop_if_newer),
        Job(10 * MINUTE, rotation.take_daily),
        # Tables
        Job(0.3, partial(sweep.catch_up_if_bus_lost, tables)),
        Job(1, partial(sweep.tick, tables)),
        Job(2, partial(sweep.catch_up_all, tables)),
        Job(3, partial(sweep.announce_if_interrupted, tables)),
        Job(sweep.SWEEP_SECONDS, partial(sweep.sweep, tables)),
        # Ratings
        Job(5, partial(until_done, runtime, recalculating.do_some), wake_on=recalculating.TOPIC),
        # The lounge page, nights and clubs
        Job(asking.EXPIRY_INTERVAL.seconds, asking.expire),
        Job(5, hall.update_offers),
        Job(0.5, partial(nights.advance_due, runtime)),
        Job(4, reminders.send_ahead),
        Job(10, scoring.turn_months),
        # The staff's desk
        Job(5, partial(announcements.reload, runtime), wake_on=announcements.TOPIC),
        Job(1, announcements.push_if_changed),
        Job(5, brand.Brand.reload, wake_on=brand.TOPIC),
        Job(5, headcount.Reporter(runtime).report),
        Job(15, suspensions.lift_expired),
        Job(15, partial(days.count_due, runtime)),
        # Cleaning up
        Job(5 * MINUTE, asking.delete_old),
        Job(5 * MINUTE, hall.delete_old_seekers),
        Job(HOUR, SessionStore.clear_expired),
        Job(HOUR, notices.delete_old),
        Job(HOUR, links.delete_expired),
        Job(HOUR, held_names.delete_lapsed),
        Job(HOUR, reports.delete_old),
        Job(HOUR, headcount.delete_lapsed),
        Job(HOUR, presence.delete_lapsed),
        Job(HOUR, partial(until_done, runtime, guests.delete_idle_guests)),
        Job(HOUR, partial(until_done, runtime, log.pack_some)),
    ]


def start() -> None:
    """On the running event loop, start the runtime, the tables and every job."""
    runtime = process.start()
    live.start(runtime)
    runtime.spawn(runtime.bus.relay())
    garbage.take_over()
    for job in all_jobs(runtime, live.tables()):
        runtime.spawn(repeat(runtime, job))


async def repeat(runtime: Runtime, job: Job) -> None:
    run = job.work if iscoroutinefunction(job.work) else partial(runtime.run_queued, job.work)
    woken = asyncio.Event()
    if job.wake_on:
        runtime.bus.subscribe(job.wake_on, lambda _: woken.set())
    while True:
        woken.clear()
        await runtime.attempt(run())
        with suppress(TimeoutError):
            async with asyncio.timeout(job.seconds):
                await woken.wait()


async def until_done(runtime: Runtime, batch: Callable[[], int]) -> None:
    """For work that does one batch, and returns something true while there may be more."""
    while await runtime.run_queued(batch):
        await asyncio.sleep(BETWEEN_BATCHES)
