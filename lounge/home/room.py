"""The room as one viewer sees it: plain values, and the regions of the page drawn from them."""

from typing import NamedTuple

from accounts.models import User
from lounge.home import coins, door, wall
from lounge.home.models import Apartment, Visit
from lounge.realtime.regions import Screen
from lounge.realtime.templates import Templates
from lounge.tables.models import Seat

_templates = Templates("home/regions", kept=0)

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
    own_table_url: str
    """Where the viewer has a seat. After a new link, that may be the table's old address."""
    in_play: bool
    table_full: bool
    here: list[Person]
    # The rest is for the owner alone.
    knocking: list[Person]
    let_in: list[Person]
    shown_out: list[Person]

    @property
    def is_mine(self) -> bool:
        return self.viewer_id == self.owner_id

    @property
    def drawn(self) -> list[Person]:
        return self.here[:SPOTS]


def read(apartment: Apartment, viewer_id: int | None) -> Room:
    table = apartment.table_in_use
    seats = Seat.objects.filter(table__home__apartment=apartment).select_related("user", "table")
    own_table = next((seat.table for seat in seats if seat.user_id == viewer_id), None)
    here = {seat.user_id: _person(seat.user, seated=True) for seat in seats}
    table_full = bool(table and sum(seat.table_id == table.pk for seat in seats) >= table.size)

    for user in door.in_the_room(apartment):
        here.setdefault(user.pk, _person(user))

    knocking: list[Person] = []
    decided: dict[str, list[Person]] = {Visit.Status.LET_IN: [], Visit.Status.SHOWN_OUT: []}
    if viewer_id == apartment.owner_id:
        knocks = door.knocks_at(apartment).exclude(sender__in=here).select_related("sender")
        knocking = [_person(knock.asker) for knock in knocks]
        visits = apartment.visits.filter(status__in=decided).exclude(user__in=[viewer_id, *here])
        for visit in visits.select_related("user"):
            decided[visit.status].append(_person(visit.user))

    return Room(
        owner_id=apartment.owner_id,
        viewer_id=viewer_id,
        door=apartment.door,
        look=apartment.furniture.slug if table and apartment.furniture else "",
        table_url=table.get_absolute_url() if table else "",
        own_table_url=own_table.get_absolute_url() if own_table else "",
        in_play=bool(table and table.in_play),
        table_full=table_full,
        here=sorted(here.values(), key=lambda person: (person.id != apartment.owner_id, person.id)),
        knocking=knocking,
        let_in=decided[Visit.Status.LET_IN],
        shown_out=decided[Visit.Status.SHOWN_OUT],
    )


def screen(apartment: Apartment, room: Room, scores: wall.Wall) -> Screen:
    values = {"room": room, "apartment": apartment, "wall": scores, "doors": Apartment.Door.choices}
    names = ["floor", "next", "people", "board", "wall"]
    if room.is_mine:
        names += ["knocks", "door"]
        values["spare"] = None if room.look else coins.owned(apartment.owner).last()
    return Screen({name: _templates.render(name, **values) for name in names})


def _person(user: User, *, seated: bool = False) -> Person:
    return Person(user.pk, user.name, user.avatar, seated)
