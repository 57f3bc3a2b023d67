"""Who is in the lounge."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet, Subquery

from accounts import columns
from accounts.models import User
from lounge.lib.querysets import compiled_once, counted
from lounge.realtime.models import Presence

LOUNGE = "lounge"


class Person(NamedTuple):
    id: int
    name: str
    avatar: str

    @staticmethod
    def of(user: User) -> Person:
        return Person(user.pk, user.name, user.avatar)

    @property
    def profile(self) -> str:
        return User(pk=self.id).get_absolute_url()


def here() -> QuerySet[Presence, Any]:
    return Presence.objects.at(LOUNGE).values("user")


def is_here(user: User) -> bool:
    return here().filter(user=user).exists()


def headcount() -> int:
    return _headcount()[0]


_headcount = compiled_once(lambda: counted(User.objects.filter(pk__in=here())))


def longest_here(most: int, name: str = "", but: Collection[int] = ()) -> list[User]:
    """Those who arrived first, among those whose name contains `name`.

    This list seldom changes, so it is seldom sent again, and an arrival moves no button.
    """
    if not (name or but):
        return _first_to_arrive(most=most)
    people = _by_arrival()
    if but:
        people = people.exclude(pk__in=but)
    if name:
        people = people.filter(Exists(User.objects.search(name).filter(pk=OuterRef("pk"))))
    return list(people[:most])


@compiled_once
def _first_to_arrive(*, most: int) -> QuerySet[User]:
    return _by_arrival().only(*columns.SHOWN)[:most]


def _by_arrival() -> QuerySet[User]:
    since = (
        Presence.objects.at(LOUNGE).filter(user=OuterRef("pk")).order_by("since").values("since")
    )
    return User.objects.filter(pk__in=here()).order_by(Subquery(since[:1]), "pk")
