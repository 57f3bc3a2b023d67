"""Finding an apartment, and changing one so that everyone looking at it is told."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from accounts.models import User
from lounge.home.models import Apartment
from lounge.lib import locks
from lounge.realtime import process
from lounge.realtime.messages import Changed
from lounge.tables.models import Table


def of(member: User) -> Apartment:
    return Apartment.objects.get_or_create(owner=member)[0]


def at(link: str) -> Apartment | None:
    found = Apartment.objects.select_related("owner", "furniture", "table__game")
    return found.filter(link=link, owner__is_active=True).first()


@contextmanager
def changing(apartment: Apartment) -> Iterator[Apartment]:
    """The apartment, read again and locked with its table, so that no game is dealt meanwhile."""
    with transaction.atomic():
        current = locks.lock_one(apartment)
        if current.table_id:
            current.table = locks.lock_one(Table(pk=current.table_id))
        yield current
        current.save()
        notify(current)


def notify(apartment: Apartment) -> None:
    """Have the room's open pages updated now, and not at their next regular read."""
    process.publish_on_commit(apartment.topic, Changed())
