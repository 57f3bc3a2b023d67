"""The one way to change a club, and to tell its people."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet

from accounts import notices
from accounts.events import Event
from lounge.clubs.models import Club, Membership
from lounge.lib import locks
from lounge.realtime import process
from lounge.realtime.messages import Changed


@contextmanager
def changing(club: Club) -> Iterator[Club]:
    """Lock the club and read it again. Afterwards it is saved, and its pages are updated."""
    with transaction.atomic():
        current = locks.lock_one(club)
        yield current
        current.save()
        refresh_pages(current)


def refresh_pages(club: Club) -> None:
    process.publish_on_commit(club.topic, Changed())


def tell(people: QuerySet[Membership], event: Event) -> None:
    notices.tell_all(people.exclude(user=None).values_list("user", flat=True), event)
