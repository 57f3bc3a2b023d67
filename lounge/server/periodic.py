"""What `serve` does now and then by itself, so that nobody has to set up cron."""

import asyncio
import logging
import time
from functools import partial
from importlib import import_module

from django.apps import apps
from django.core.management import call_command
from django.utils.module_loading import module_has_submodule

from accounts.guests import delete_idle_guests
from lounge.realtime import sockets
from lounge.realtime.runtime import Runtime
from lounge.server import garbage, outbox
from lounge.tables.games import log

logger = logging.getLogger(__name__)

SIGN_IN_CHECK_SECONDS = 5
CLEAN_UP_SECONDS = 60 * 60
# Version 0.1.0, which may still be serving just after a start, takes a packed log for an empty one.
UPGRADE_SECONDS = 30 * 60
PACKING_REST = 0.1


def begin(runtime: Runtime) -> None:
    runtime.spawn(garbage.collect_regularly())
    runtime.every(SIGN_IN_CHECK_SECONDS, sockets.check_sign_ins)
    runtime.every(CLEAN_UP_SECONDS, partial(clean_up, runtime))
    runtime.every(CLEAN_UP_SECONDS, partial(pack_logs, runtime, time.time() + UPGRADE_SECONDS))
    outbox.keep_sending(runtime)
    # An app has periodic work of its own by having `jobs.begin`.
    for app in apps.get_app_configs():
        if module_has_submodule(app.module, "jobs"):
            import_module(f"{app.name}.jobs").begin(runtime)


async def clean_up(runtime: Runtime) -> None:
    await runtime.database.run(call_command, "clearsessions")
    while deleted := await runtime.database.run(delete_idle_guests):
        logger.info("Deleted %d old guests who never played", deleted)


async def pack_logs(runtime: Runtime, not_before: float) -> None:
    if time.time() < not_before:
        return
    while await runtime.database.run(log.pack_some, log.PACKED_AFTER):
        await asyncio.sleep(PACKING_REST)
