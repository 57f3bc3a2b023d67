"""Who may come in, to the room and to its table.

The door never ends a game: whoever holds a seat can always reach it, and is only kept out of the
next deal. Showing someone out is the one exception, and the owner is asked first.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from accounts.notices import tell, withdraw
from lounge.hall import blocks
from lounge.hall.models import Block, Invitation
from lounge.home import apartments, furnishing
from lounge.home.models import Apartment, Visit, new_link
from lounge.home.notices import DoorClosed, Knock
from lounge.lib.errors import RefusedError
from lounge.lib.limits import RateLimit
from lounge.realtime import process
from lounge.realtime.messages import Disconnect
from lounge.realtime.models import Presence
from lounge.tables import actions, seating
from lounge.tables.models import Seat, Table

Door, Standing = Apartment.Door, Visit.Standing

INSIDE = "inside"
OPEN_IT_FIRST = "Your door is closed. Open it first."
KNOCK_HEARD_FOR = timedelta(hours=12)
KNOCKS = RateLimit("knocks", 3, 300, "You have knocked enough for now. Try again in a few minutes.")


def admits(apartment: Apartment, user_id: int | None, standing: str | None) -> bool:
    if user_id == apartment.owner_id:
        return True
    if apartment.door == Door.OPEN:
        return standing != Standing.SHOWN_OUT
    return apartment.door == Door.KNOCK and standing == Standing.LET_IN


def standing_of(apartment: Apartment, user_id: int | None) -> str | None:
    visit = apartment.visits.filter(user_id=user_id).first() if user_id else None
    return visit.standing if visit else None


def is_welcome(apartment: Apartment, user_id: int | None) -> bool:
    return admits(apartment, user_id, standing_of(apartment, user_id))


def page_for(apartment: Apartment, user_id: int | None) -> str:
    """INSIDE, or what this person finds on the doorstep."""
    standing = standing_of(apartment, user_id)
    if admits(apartment, user_id, standing):
        return INSIDE
    if standing == Standing.SHOWN_OUT:
        return standing
    if apartment.door == Door.KNOCK and standing in (Standing.KNOCKING, Standing.NOT_NOW):
        return standing
    return apartment.door


def in_the_room(apartment: Apartment) -> list[User]:
    """Those who have the room or its table open, and are welcome to."""
    present = Presence.objects.at(apartment.topic).values("user")
    standings = dict(apartment.visits.filter(user__in=present).values_list("user_id", "standing"))
    users = User.objects.filter(pk__in=present)
    return [user for user in users if admits(apartment, user.pk, standings.get(user.pk))]


def set_door(apartment: Apartment, door: str) -> None:
    if door not in Door.values:
        raise RefusedError("A door is open, closed, or for knocking on.")
    with _at_the_door(apartment) as apartment:
        if door == apartment.door:
            return
        if door == Door.KNOCK:
            # Nobody has to knock from the inside.
            for user_id in _inside(apartment):
                _mark(apartment, user_id, Standing.LET_IN)
        apartment.door = door
        if door != Door.OPEN and apartment.table:
            _unseat_the_unwelcome(apartment, apartment.table)
            furnishing.disconnect_viewers(apartment.table)


def change_link(apartment: Apartment) -> Apartment:
    """Start afresh: the old link, the old table code and every welcome stop working."""
    with _at_the_door(apartment) as apartment:
        apartment.link = new_link()
        apartment.visits.exclude(standing=Standing.SHOWN_OUT).delete()
        if apartment.table:
            furnishing.renew_table(apartment)
    return apartment


def knock(apartment: Apartment, visitor: User) -> None:
    with _at_the_door(apartment, knocker=visitor) as current:
        standing = standing_of(current, visitor.pk)
        if current.link != apartment.link or admits(current, visitor.pk, standing):
            return
        is_blocked = blocks.has_blocked(current.owner_id, visitor.pk)
        if current.door == Door.CLOSED or standing == Standing.SHOWN_OUT or is_blocked:
            raise RefusedError("Nobody is answering the door.")
        if not KNOCKS.allows((current.pk, visitor.pk)):
            raise RefusedError(KNOCKS.refusal)
        _mark(current, visitor.pk, Standing.KNOCKING)


def let_in(apartment: Apartment, visitor: User) -> None:
    with _at_the_door(apartment) as apartment:
        if apartment.door == Door.CLOSED:
            raise RefusedError(OPEN_IT_FIRST)
        _mark(apartment, visitor.pk, Standing.LET_IN)
        if apartment.table:
            seating.let_back(apartment.table, apartment.owner, visitor.pk, tell=False)


def honour(invitation: Invitation) -> None:
    """Someone whom the owner invited, to the room or its table, need not knock."""
    if (apartment := Apartment.objects.filter(owner=invitation.sender_id).first()) is None:
        return
    with _at_the_door(apartment) as apartment:
        to_table = invitation.table_id is not None and invitation.table_id == apartment.table_id
        to_room = invitation.address == apartment.get_absolute_url()
        shown_out_since = apartment.visits.filter(
            user=invitation.recipient_id, standing=Standing.SHOWN_OUT, since__gt=invitation.sent_at
        )
        if (to_room or to_table) and not shown_out_since.exists():
            _mark(apartment, invitation.recipient_id, Standing.LET_IN)
            if to_room and apartment.table:
                owner, visitor_id = apartment.owner, invitation.recipient_id
                seating.let_back(apartment.table, owner, visitor_id, tell=False)


def not_now(apartment: Apartment, visitor: User) -> None:
    with _at_the_door(apartment) as apartment:
        if standing_of(apartment, visitor.pk) == Standing.KNOCKING:
            _mark(apartment, visitor.pk, Standing.NOT_NOW)


def ignore_knock(block: Block) -> None:
    """Someone who is blocked as they knock is answered like anyone who is not let in."""
    if apartment := Apartment.objects.filter(owner=block.user_id).first():
        not_now(apartment, block.blocked)


def is_playing(apartment: Apartment, visitor: User) -> bool:
    seats = Seat.objects.live().filter(table__home__apartment=apartment)
    return seats.filter(user=visitor, ready=False).exists()


def show_out(apartment: Apartment, visitor: User) -> None:
    """Keep someone out until they are let back in. The house plays any cards that they hold."""
    with _at_the_door(apartment) as apartment:
        _mark(apartment, visitor.pk, Standing.SHOWN_OUT)
    if Seat.objects.filter(user=visitor, table__home__apartment=apartment).exists():
        actions.leave(visitor)
    # Dropping a person's sockets reloads their pages, which a game elsewhere can do without.
    if not Seat.objects.live().filter(user=visitor).exists():
        process.publish(process.user_topic(visitor.pk), Disconnect())
    elif apartment.table:
        furnishing.disconnect_viewers(apartment.table)


def see_off_finishers(apartment: Apartment) -> None:
    """Those whom a closed door left to finish their game stop watching when their seat goes."""
    gone = apartment.visits.filter(finishing=True).exclude(user__seat__table=apartment.table_id)
    if gone.exists() and apartment.table:
        gone.update(finishing=False)
        furnishing.disconnect_viewers(apartment.table)


def carry_over(guest: User, member: User) -> None:
    """A guest who signs in keeps their place, unless the owner has already judged the member."""
    judged = (Standing.LET_IN, Standing.SHOWN_OUT)
    for visit in Visit.objects.filter(user=guest).exclude(apartment__owner=member):
        with _at_the_door(visit.apartment, knocker=member) as apartment:
            knocks_unheard = visit.standing == Standing.KNOCKING and blocks.has_blocked(
                apartment.owner_id, member.pk
            )
            if knocks_unheard or standing_of(apartment, member.pk) in judged:
                visit.delete()
            else:
                apartment.visits.filter(user=member).delete()
                visit.user = member
                visit.save()


@contextmanager
def _at_the_door(apartment: Apartment, knocker: User | None = None) -> Iterator[Apartment]:
    """Change an apartment, and keep its owner told of a new knock, or else of the oldest."""
    with apartments.changing(apartment) as apartment:
        yield apartment
        knocks = apartment.visits.filter(
            standing=Standing.KNOCKING, since__gt=timezone.now() - KNOCK_HEARD_FOR
        )
        is_heard = apartment.door == Door.KNOCK and knocks.exists()
        visit = (knocks.filter(user=knocker) if knocker else knocks).first() if is_heard else None
        if visit or not is_heard:
            withdraw(apartment.owner_id, Knock)
        if visit:
            tell(apartment.owner_id, Knock(visit, visit.user))


def _mark(apartment: Apartment, user_id: int, standing: str) -> None:
    changes = {"standing": standing, "since": timezone.now()}
    apartment.visits.update_or_create(user_id=user_id, defaults=changes)


def _inside(apartment: Apartment) -> list[int]:
    seated = Seat.objects.filter(table=apartment.table_id or 0)
    standings = dict(apartment.visits.values_list("user_id", "standing"))
    return [
        *(user.pk for user in in_the_room(apartment)),
        *(s.user_id for s in seated if standings.get(s.user_id) != Standing.SHOWN_OUT),
    ]


def _unseat_the_unwelcome(apartment: Apartment, table: Table) -> None:
    for seat in table.seats.select_related("user"):
        if is_welcome(apartment, seat.user_id):
            continue
        if table.in_play and not seat.ready:
            apartment.visits.update_or_create(user=seat.user, defaults={"finishing": True})
        else:
            seating.stand(table, seat.user)
            tell(seat.user, DoorClosed(apartment, apartment.owner))
