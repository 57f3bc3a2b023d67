"""A night's standings, added up from its scores."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from django.db.models import Count, Q, Sum

from accounts.models import User
from lounge.nights import points
from lounge.nights.models import FORMER_PLAYER, Entrant, Night, Score
from lounge.nights.points import Total


class Row(NamedTuple):
    place: int
    """Players whom nothing separates share one."""
    entrant_id: int
    user_id: int | None
    name: str
    avatar: str
    total: Total
    finalist: bool
    """Whether the final gave them their place, whatever their points."""

    @property
    def points(self) -> str:
        return points.written(self.total.sixths)


def read(night: Night, through: int | None = None) -> list[Row]:
    """The finalists, once the final is over, and then the rest by their totals.

    `through` is the last round to count. Those who are level stay in the order that they joined.
    """
    totals = _totals(night, night.last_round if through is None else min(through, night.last_round))
    entrants = night.entrants.exclude(status=Entrant.Status.REMOVED).order_by("pk")
    columns = ("user__username", "user__nickname", "user__is_guest", "user__avatar")
    keyed = []
    for pk, status, settled, user_id, *person in entrants.values_list(
        "pk", "status", "place", "user", *columns
    ):
        total = totals.get(pk, Total())
        if total.games or settled or (user_id and status == Entrant.Status.IN):
            name, avatar = _face(*person) if user_id else (FORMER_PLAYER, "")
            row = Row(0, pk, user_id, name, avatar, total, bool(settled) and night.in_final)
            keyed.append(((not settled, settled or 0, total.order), row))
    keyed.sort(key=lambda one: one[0])
    places: dict[object, int] = {}
    return [
        row._replace(place=places.setdefault(key, place))
        for place, (key, row) in enumerate(keyed, 1)
    ]


def _totals(night: Night, through: int) -> dict[int, Total]:
    scores = Score.objects.filter(
        fixture__night=night, fixture__round__lte=through, fixture__scored=True
    )
    sums = scores.values_list("entrant").annotate(
        points=Sum("sixths"),
        wins=Count("pk", filter=Q(won=True)),
        left=Sum("left_in_hand"),
        games=Count("pk"),
    )
    return {pk: Total(*rest) for pk, *rest in sums}


@lru_cache(4096)
def _face(username: str, nickname: str, is_guest: bool, avatar: str) -> tuple[str, str]:
    """Making a User is most of the cost of reading the standings."""
    user = User(username=username, nickname=nickname, is_guest=is_guest, avatar=avatar)
    return user.name, avatar
