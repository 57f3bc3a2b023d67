"""The people whom someone plays with, and which of them are here."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Case, Exists, OuterRef, Q, Value, When
from django.dispatch import Signal
from django.utils import timezone

from accounts.models import User
from lounge.hall import activity, presence
from lounge.hall.models import Block, Follow, Preferences
from lounge.hall.presence import Person
from lounge.lib.signals import collect
from lounge.realtime.models import Presence
from lounge.tables.finding.seats import live_seat_of
from lounge.tables.kinds import kind_of
from lounge.tables.models import Player, Seat, Table

# Sent with `user`. Each receiver gives the ids of people whom they play with, the closest first.
playmates_wanted = Signal()

GAMES_LOOKED_AT = 200
OPPONENTS = 20
MOST = 150


class Playmate(NamedTuple):
    person: Person
    status: str
    """One of "here", "house" (here, in a game that can give way), "busy" or "away"."""
    takes_challenges: bool
    answer: str = ""
    """What became of an invitation to them: "invited", "declined", or "" if there is none."""

    @property
    def is_free(self) -> bool:
        return self.status in ("here", "house")


def ids_of(user: User) -> list[int]:
    """Those whom they follow, their latest opponents, and then whomever other apps add."""
    followed = Follow.objects.filter(user=user).order_by("pk").values_list("followed", flat=True)
    games = user.plays.order_by("-game_id").values("game")[:GAMES_LOOKED_AT]
    met = Player.objects.filter(game__in=games).order_by("-game_id").values_list("user", flat=True)
    opponents = [pk for pk in dict.fromkeys(met) if pk][: OPPONENTS + 1]
    found = dict.fromkeys([*followed, *opponents, *collect(playmates_wanted, user=user)])
    return [pk for pk in found if pk != user.pk][:MOST]


def listed(viewer: User | None, ids: Collection[int], name: str = "") -> list[Playmate]:
    """Those of these people whose name contains `name`: the free first, and otherwise in order.

    Someone who blocks the viewer is here only while the lounge page shows that to everybody.
    """
    me, them = viewer and viewer.pk, OuterRef("pk")
    lately = timezone.now() - activity.ACTIVE_FOR
    seats = Seat.objects.filter(user=them)
    in_lounge = Exists(presence.here().filter(user=them))
    blocks_viewer = Exists(Block.objects.filter(user=them, blocked=me))
    status = Case(
        When(Q(blocks_viewer) & ~Q(in_lounge), then=Value("away")),
        When(Exists(activity.engaged().filter(user=them, ready=False)), then=Value("busy")),
        When(in_lounge, then=Value("here")),
        When(Exists(activity.playing().filter(user=them)), then=Value("house")),
        When(
            Q(Exists(Presence.objects.anywhere().filter(user=them)))
            | Q(Exists(activity.active(seats)))
            | Q(Exists(seats.filter(ready=True, sat_at__gt=lately))),
            then=Value("here"),
        ),
        default=Value("away"),
    )
    refuses = Exists(Preferences.objects.filter(user=them, takes_challenges=False))
    people = (User.objects.search(name) if name else User.objects).filter(is_active=True)
    people = people.exclude(Exists(Block.objects.filter(user=me, blocked=them)))
    found = {one.pk: one for one in people.filter(pk__in=ids).annotate(now=status, refuses=refuses)}
    mates = [
        Playmate(Person.of(one), one.now, not one.refuses)
        for pk in dict.fromkeys(ids)
        if (one := found.get(pk))
    ]
    return sorted(mates, key=lambda mate: (not mate.is_free, mate.status == "away"))


def one(viewer: User | None, player: User) -> Playmate | None:
    """None if the viewer has blocked them."""
    return next(iter(listed(viewer, [player.pk])), None)


def table_with_room(user: User | None) -> Table | None:
    """Where they are waiting with a seat to fill. Asking someone to a game then asks them here."""
    seat = live_seat_of(user) if user else None
    if not (seat and seat.ready and kind_of(seat.table).has_host):
        return None
    return seat.table if seat.table.seats.count() < seat.table.size else None
