"""The one way to change a night."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from lounge.lib import locks
from lounge.nights.models import Night
from lounge.realtime import process, regions
from lounge.realtime.messages import Changed, Show


@contextmanager
def changing(night: Night) -> Iterator[Night]:
    """Lock the night and read it again. Afterwards it is saved, and its pages are updated."""
    with transaction.atomic():
        current = locks.lock_one(night)
        before = _in_calendars(current)
        yield current
        current.revision += _in_calendars(current) != before
        current.save()
        process.publish_on_commit(current.topic, Changed())


def send_pages(user_id: int, address: str) -> None:
    """Take this user's live pages to an address, wherever on the site they are waiting."""
    process.publish_on_commit(process.user_topic(user_id), Show(regions.go_to(address)))


def _in_calendars(night: Night) -> tuple[object, ...]:
    is_off = night.phase == Night.Phase.CANCELLED
    return night.name, night.starts_at, night.rounds, night.time_limit, is_off
