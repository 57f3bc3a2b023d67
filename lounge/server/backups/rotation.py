"""The backups that the lounge keeps by itself: one each day, and one before each upgrade."""

import asyncio
import logging
import shutil
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError
from django.db import connection
from django.template.defaultfilters import filesizeformat
from django.utils import timezone

from lounge.server import backups

logger = logging.getLogger(__name__)

DAYS, WEEKS, UPGRADES = 7, 4, 3
DAILY, UPGRADE = "daily-????-??-??", "before-upgrade-*"

failure = ""
"""Why this process's last daily backup failed. It is in memory, since the disk may be full."""


class Backup(NamedTuple):
    made_at: datetime
    path: Path
    size: int


def folder() -> Path:
    return Path(settings.WHOT_DATA_DIR, "backups")


def kept(*patterns: str) -> list[Backup]:
    """The newest first. A file with any other kind of name is the operator's own."""
    suffix = backups.database().suffix
    files = [file for one in patterns or (DAILY, UPGRADE) for file in folder().glob(one + suffix)]
    found = [
        Backup(datetime.fromtimestamp(stat.st_mtime, UTC), file, stat.st_size)
        for file, stat in zip(files, map(Path.stat, files), strict=True)
    ]
    return sorted(found, reverse=True)


def todays() -> Path:
    return folder() / f"daily-{timezone.localdate()}{backups.database().suffix}"


def before_upgrade(migrations_applied: int) -> Path:
    """Named by the schema, so that an upgrade that is tried again pushes out no earlier backup."""
    return folder() / f"before-upgrade-from-schema-{migrations_applied}{backups.database().suffix}"


async def take_daily() -> None:
    """With PostgreSQL a timer does it, since `pg_dump` may need another address than `serve`."""
    if connection.vendor == "sqlite":
        # On a thread of its own, because it may take minutes.
        await asyncio.to_thread(_take_daily)


def take(file: Path) -> None:
    with backups.as_command_error(f"Cannot back up to {file}"):
        folder().mkdir(exist_ok=True)
        with (folder() / ".lock").open("w") as lock:
            locks.lock(lock, locks.LOCK_EX)
            # Left by a process that was killed.
            for draft in folder().glob(".draft-*"):
                shutil.rmtree(draft)
            _make_room()
            backups.back_up(file)
            _delete_old()


def room_needed() -> int:
    """For one more backup, and to leave the lounge room to grow after it."""
    own = sum(file.stat().st_size for file in backups.database().own_files if file.exists())
    size = own or sum(one.size for one in kept()[:1])
    disk = shutil.disk_usage(settings.WHOT_DATA_DIR)
    return size + max(size, min(disk.total // 10, 2**30))


def _take_daily() -> None:
    global failure
    try:
        if not todays().exists():
            take(todays())
        failure = ""
    except CommandError as error:
        if not failure:
            logger.error("The daily backup failed, and will be tried again. %s", error)
        failure = str(error)
    finally:
        connection.close()


def _make_room() -> None:
    """The oldest go first, but never the newest, and none goes unless that will be enough."""
    short, spare = room_needed() - shutil.disk_usage(folder()).free, kept()[1:]
    if short > sum(one.size for one in spare):
        raise CommandError(
            f"There is no room for a backup in {folder()}. Free {filesizeformat(short)} there."
        )
    while short > 0:
        oldest = spare.pop()
        logger.warning("Deleting the backup %s, because the disk is nearly full", oldest.path.name)
        oldest.path.unlink()
        short -= oldest.size


def _delete_old() -> None:
    dailies = sorted((one.path for one in kept(DAILY)), reverse=True)
    # Each week ends up with its earliest, so the same file stands for it from day to day.
    weeks = {date.fromisoformat(one.stem[-10:]).isocalendar()[:2]: one for one in dailies[DAYS:]}
    long_ago = timezone.now() - timedelta(days=DAYS, weeks=WEEKS)
    upgrades = [one.path for one in kept(UPGRADE)[:UPGRADES] if one.made_at > long_ago]
    wanted = {*dailies[:DAYS], *list(weeks.values())[:WEEKS], *upgrades}
    for one in kept():
        if one.path not in wanted:
            one.path.unlink()
