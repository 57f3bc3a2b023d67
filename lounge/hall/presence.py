"""Who is in the room. It is kept in the database, so it needs no Redis and outlives a process."""

from __future__ import annotations

from collections.abc import Collection, Set
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.db.models import Min, Q, QuerySet
from django.utils import timezone

from accounts import names
from accounts.models import User
from lounge.hall.models import Presence

RENEW_SECONDS = 6
LAPSES_AFTER = timedelta(seconds=20)
CLEARED_AFTER = timedelta(minutes=10)


class Person(NamedTuple):
    id: int
    name: str
    avatar: str

    @staticmethod
    def of(user: User) -> Person:
        return Person(user.pk, user.name, user.avatar)


def report(process: UUID, user_ids: Set[int]) -> None:
    """Make these the people whom a process has in the room."""
    ours = Presence.objects.filter(process=process)
    known = set(ours.values_list("user_id", flat=True))
    if gone := known - user_ids:
        ours.filter(user__in=gone).delete()
    arrivals = User.objects.filter(pk__in=user_ids - known).values_list("pk", flat=True)
    Presence.objects.bulk_create(Presence(process=process, user_id=pk) for pk in arrivals)


def renew(process: UUID) -> None:
    now = timezone.now()
    Presence.objects.filter(process=process).update(seen_at=now)
    Presence.objects.filter(seen_at__lt=now - CLEARED_AFTER).delete()


def is_here(user: User) -> bool:
    return _current().filter(user=user).exists()


def headcount() -> int:
    return _current().values("user").distinct().count()


def longest_here(most: int, name: str = "", but: Collection[int] = ()) -> list[User]:
    """A sample that hardly changes however many come and go, with `name` in theirs.

    So it is hardly ever sent again, and an arrival never moves a button under somebody's thumb.
    """
    here = _current().exclude(user__in=but)
    if name:
        member = Q(user__name_key__contains=names.key(name))
        here = here.filter(member | Q(user__nickname__icontains=names.tidy(name)))
    arrivals = here.values("user").annotate(arrived=Min("since")).order_by("arrived", "user")
    chosen = [arrival["user"] for arrival in arrivals[:most]]
    users = User.objects.in_bulk(chosen)
    return [users[pk] for pk in chosen if pk in users]


def _current() -> QuerySet[Presence]:
    fresh = Presence.objects.filter(seen_at__gt=timezone.now() - LAPSES_AFTER)
    return fresh.filter(user__is_active=True)
