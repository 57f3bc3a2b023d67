"""What `serve` does now and then by itself, so that nobody has to set up cron."""

import logging

from django.core.management import call_command

from accounts.guests import delete_idle_guests
from lounge.tables import sockets
from lounge.tables.live.floor import Floor
from lounge.tables.live.sweep import every

logger = logging.getLogger(__name__)

PASS_CHECK_SECONDS = 5
CLEAN_UP_SECONDS = 60 * 60


def begin(floor: Floor) -> None:
    floor.spawn(every(floor, PASS_CHECK_SECONDS, sockets.check_passes))
    floor.spawn(every(floor, CLEAN_UP_SECONDS, clean_up))


async def clean_up(floor: Floor) -> None:
    await floor.database.run(call_command, "clearsessions")
    while deleted := await floor.database.run(delete_idle_guests):
        logger.info("Deleted %d old guests who never played", deleted)
