"""The room as one viewer sees it: plain values, and the regions of the page drawn from them."""

from __future__ import annotations

from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

from accounts.models import User
from lounge.home import coins, door, wall
from lounge.home.models import Apartment, Visit
from lounge.tables.models import Seat

Standing = Visit.Standing

KNOCK_HEARD_FOR = timedelta(hours=12)
SPOTS = 8
"""How many people the drawing has room for."""


class Person(NamedTuple):
    id: int
    name: str
    avatar: str
    seated: bool = False


class Room(NamedTuple):
    owner_id: int
    viewer_id: int | None
    door: str
    look: str
    table_url: str
    in_play: bool
    table_full: bool
    games: int
    here: list[Person]
    # The rest is for the owner alone.
    knocking: list[Person]
    let_in: list[Person]
    shown_out: list[Person]

    @property
    def is_mine(self) -> bool:
        return self.viewer_id == self.owner_id

    @property
    def has_my_seat(self) -> bool:
        return any(person.seated and person.id == self.viewer_id for person in self.here)

    @property
    def drawn(self) -> list[Person]:
        return self.here[:SPOTS]


def read(apartment: Apartment, viewer_id: int | None) -> Room:
    now, table = timezone.now(), apartment.table_in_use
    seats = Seat.objects.filter(table__home__apartment=apartment).select_related("user")
    here = {seat.user_id: _person(seat.user, seated=True) for seat in seats}
    table_full = bool(table and sum(seat.table_id == table.pk for seat in seats) >= table.size)

    wanted = Q(here_until__gt=now)
    if viewer_id == apartment.owner_id:
        wanted |= Q(standing=Standing.KNOCKING, since__gt=now - KNOCK_HEARD_FOR)
        wanted |= Q(standing__in=[Standing.LET_IN, Standing.SHOWN_OUT])
    elsewhere: dict[str, list[Person]] = {standing: [] for standing in Standing.values}
    for visit in apartment.visits.filter(wanted).select_related("user"):
        if visit.here_until > now and door.admits(apartment, visit.user_id, visit.standing):
            here.setdefault(visit.user_id, _person(visit.user))
        elif viewer_id == apartment.owner_id != visit.user_id and visit.user_id not in here:
            elsewhere[visit.standing].append(_person(visit.user))

    return Room(
        owner_id=apartment.owner_id,
        viewer_id=viewer_id,
        door=apartment.door,
        look=apartment.furniture.slug if table and apartment.furniture else "",
        table_url=table.get_absolute_url() if table else "",
        in_play=bool(table and table.in_play),
        table_full=table_full,
        games=wall.games_at(apartment).count(),
        here=sorted(here.values(), key=lambda person: (person.id != apartment.owner_id, person.id)),
        knocking=elsewhere[Standing.KNOCKING] if apartment.door == Apartment.Door.KNOCK else [],
        let_in=elsewhere[Standing.LET_IN],
        shown_out=elsewhere[Standing.SHOWN_OUT],
    )


def regions(apartment: Apartment, now: Room, before: Room | None = None) -> dict[str, SafeString]:
    """The parts of the page that can change, leaving out the wall if no game has ended since."""
    values = {"room": now, "apartment": apartment, "doors": Apartment.Door.choices}
    names = ["floor", "next", "people", *(["knocks", "door"] if now.is_mine else [])]
    if now.is_mine and not now.look:
        values["spare"] = coins.owned(apartment.owner).last()
    if before is None or before.games != now.games:
        values["wall"] = wall.read(apartment)
        names += ["board", "wall"]
    return {name: render_to_string(f"home/regions/{name}.html", values) for name in names}


def _person(user: User, *, seated: bool = False) -> Person:
    return Person(user.pk, user.name, user.avatar, seated)
