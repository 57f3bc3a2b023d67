"""Who is in the lounge."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, NamedTuple

from django.db.models import Exists, Min, OuterRef, QuerySet

from accounts.models import User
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
    return here().distinct().count()


def longest_here(most: int, name: str = "", but: Collection[int] = ()) -> list[User]:
    """Those who arrived first, among those whose name contains `name`.

    This list seldom changes, so it is seldom sent again, and an arrival moves no button.
    """
    people = here().exclude(user__in=but)
    if name:
        people = people.filter(Exists(User.objects.search(name).filter(pk=OuterRef("user"))))
    arrivals = people.annotate(arrived=Min("since")).order_by("arrived", "user")
    chosen = [arrival["user"] for arrival in arrivals[:most]]
    users = User.objects.in_bulk(chosen)
    return [users[pk] for pk in chosen if pk in users]
