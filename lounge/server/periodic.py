"""What `serve` does now and then by itself, so that nobody has to set up cron."""

import logging
from functools import partial
from importlib import import_module

from django.apps import apps
from django.core.management import call_command
from django.utils.module_loading import module_has_submodule

from accounts.guests import delete_idle_guests
from lounge.realtime import sockets
from lounge.realtime.runtime import Runtime

logger = logging.getLogger(__name__)

SIGN_IN_CHECK_SECONDS = 5
CLEAN_UP_SECONDS = 60 * 60


def begin(runtime: Runtime) -> None:
    runtime.every(SIGN_IN_CHECK_SECONDS, sockets.check_sign_ins)
    runtime.every(CLEAN_UP_SECONDS, partial(clean_up, runtime))
    # An app has periodic work of its own by having `jobs.begin`.
    for app in apps.get_app_configs():
        if module_has_submodule(app.module, "jobs"):
            import_module(f"{app.name}.jobs").begin(runtime)


async def clean_up(runtime: Runtime) -> None:
    await runtime.database.run(call_command, "clearsessions")
    while deleted := await runtime.database.run(delete_idle_guests):
        logger.info("Deleted %d old guests who never played", deleted)
