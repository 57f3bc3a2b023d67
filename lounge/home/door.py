"""Who may come in, to the room and to its table.

Closing the door never ends a game: whoever holds a seat can still reach it, and is only kept out
of the next deal. Showing someone out is the one exception, and the owner confirms it first.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.notices import tell, tell_all, withdraw, withdraw_from_all
from lounge.hall import asking, blocks
from lounge.hall.invitations import Invitation
from lounge.hall.models import Outcome, Request, RequestQuerySet
from lounge.home import apartments, furnishing
from lounge.home.models import Apartment, Visit, new_link
from lounge.home.notices import (
    DoorClosed,
    Knocked,
    KnockMissed,
    LetIn,
    LinkChanged,
    NotLetIn,
    ShownOut,
    VisitorCame,
)
from lounge.lib import locks
from lounge.lib.errors import RefusedError
from lounge.lib.limits import RateLimit
from lounge.realtime import process
from lounge.realtime.messages import Disconnect
from lounge.realtime.models import Presence
from lounge.tables import actions, seating
from lounge.tables.models import Seat, Table

Door, Status = Apartment.Door, Visit.Status

INSIDE = "inside"
OPEN_IT_FIRST = gettext_lazy("Your door is closed. Open it first.")


class Knock(asking.RequestKind):
    key, lasts, repeat_after = "knock", timedelta(hours=12), timedelta(0)
    limit = RateLimit(
        "knocks",
        3,
        300,
        gettext_lazy("You have knocked enough for now. Try again in a few minutes."),
    )
    later_declines = False

    def limit_key(self) -> object:
        return self.request.sender_id, self.request.recipient_id

    def notice(self) -> Knocked:
        return Knocked(self.request, self.request.asker)

    def tell_sender(self, outcome: Outcome) -> LetIn | NotLetIn | None:
        if outcome == Outcome.WITHDRAWN:
            return None
        owner = self.request.recipient
        return (LetIn if outcome == Outcome.ACCEPTED else NotLetIn)(apartments.of(owner), owner)

    def tell_recipient(self, outcome: Outcome) -> KnockMissed | None:
        return KnockMissed(self.request.asker) if outcome == Outcome.EXPIRED else None

    def on_sender_blocked(self) -> None:
        not_now(apartments.of(self.request.recipient), self.request.asker)


def knocks_at(apartment: Apartment) -> RequestQuerySet:
    """Those waiting for an answer, oldest first. They count only while the door is for knocking."""
    knocks = Knock.all().unanswered().filter(recipient=apartment.owner_id).order_by("sent_at", "pk")
    return knocks if apartment.door == Door.KNOCK else knocks.none()


def admits(apartment: Apartment, user_id: int | None, status: str | None) -> bool:
    if user_id == apartment.owner_id:
        return True
    if apartment.door == Door.OPEN:
        return status != Status.SHOWN_OUT
    return apartment.door == Door.KNOCK and status == Status.LET_IN


def status_of(apartment: Apartment, user_id: int | None) -> str | None:
    visit = apartment.visits.filter(user_id=user_id).first() if user_id else None
    return visit.status if visit else None


def is_welcome(apartment: Apartment, user_id: int | None) -> bool:
    return admits(apartment, user_id, status_of(apartment, user_id))


def page_for(apartment: Apartment, user_id: int | None) -> str:
    """INSIDE, or the state of the doorstep page that this person is shown."""
    status = status_of(apartment, user_id)
    if admits(apartment, user_id, status):
        return INSIDE
    if status == Status.SHOWN_OUT:
        return status
    if apartment.door == Door.KNOCK and user_id and (knock := _knocks(apartment, user_id).first()):
        return "not-now" if knock.declined_at else "knocking"
    return apartment.door


def in_the_room(apartment: Apartment) -> list[User]:
    """Those who have the room or its table open, and are welcome to."""
    present = Presence.objects.at(apartment.topic).values("user")
    statuses = dict(apartment.visits.filter(user__in=present).values_list("user_id", "status"))
    users = User.objects.filter(pk__in=present)
    return [user for user in users if admits(apartment, user.pk, statuses.get(user.pk))]


def set_door(apartment: Apartment, door: str) -> None:
    if door not in Door.values:
        raise RefusedError(_("A door is open, closed, or for knocking on."))
    with _changing(apartment) as apartment:
        if door == apartment.door:
            return
        if door == Door.KNOCK:
            # Those who are already inside need not knock.
            for user_id in _inside(apartment):
                _set_status(apartment, user_id, Status.LET_IN)
        if door == Door.CLOSED:
            asking.withdraw(_invitations(apartment))
            withdraw_from_all(LetIn, apartment, kind=LetIn.kind)
        (asking.accept if door == Door.OPEN else asking.decline)(knocks_at(apartment))
        apartment.door = door
        if door != Door.OPEN and apartment.table:
            _unseat_the_unwelcome(apartment, apartment.table)
            furnishing.disconnect_viewers(apartment.table)


def change_link(apartment: Apartment) -> Apartment:
    """The old link and table code stop working, and those who were let in must knock again."""
    with _changing(apartment) as apartment:
        waiting = Seat.objects.filter(table=apartment.table_id or 0, ready=True)
        shut_out = {
            *waiting.exclude(user=apartment.owner_id).values_list("user", flat=True),
            *knocks_at(apartment).values_list("sender", flat=True),
        }
        # A notice that led to the apartment would give its new link away.
        withdraw_from_all(LetIn, apartment, kind=LetIn.kind)
        tell_all(shut_out, LinkChanged(apartment, apartment.owner))
        asking.withdraw(_invitations(apartment))
        apartment.link = new_link()
        apartment.visits.exclude(status=Status.SHOWN_OUT).delete()
        asking.withdraw(Knock.all().open().filter(recipient=apartment.owner_id))
        if apartment.table:
            furnishing.renew_table(apartment)
    return apartment


@transaction.atomic
def knock(apartment: Apartment, visitor: User) -> None:
    # Sending locks the visitor, and users are locked before apartments.
    locks.lock_one(visitor)
    with apartments.changing(apartment) as current:
        status = status_of(current, visitor.pk)
        if current.link != apartment.link or admits(current, visitor.pk, status):
            return
        is_blocked = blocks.has_blocked(current.owner_id, visitor.pk)
        if current.door == Door.CLOSED or status == Status.SHOWN_OUT or is_blocked:
            raise RefusedError(_("Nobody is answering the door."))
        # The owner has one notice for all knocks, and a new knock takes it over.
        withdraw(current.owner_id, Knocked)
        asking.send(Knock, visitor, current.owner)


def let_in(apartment: Apartment, visitor: User) -> None:
    with _changing(apartment) as apartment:
        if apartment.door == Door.CLOSED:
            raise RefusedError(OPEN_IT_FIRST)
        if status_of(apartment, visitor.pk) == Status.SHOWN_OUT:
            tell(visitor, LetIn(apartment, apartment.owner))
        _set_status(apartment, visitor.pk, Status.LET_IN)
        if apartment.table:
            seating.let_back(apartment.table, apartment.owner, visitor.pk, tell=False)


def let_in_invited(invitation: Request) -> None:
    """Someone whom the owner invited, to the room or its table, need not knock."""
    if (apartment := Apartment.objects.filter(owner=invitation.asker).first()) is None:
        return
    with _changing(apartment) as apartment:
        to_table = invitation.table_id is not None and invitation.table_id == apartment.table_id
        to_room = invitation.about == apartment.get_absolute_url()
        if to_room and apartment.owner not in in_the_room(apartment):
            tell(apartment.owner, VisitorCame(apartment, invitation.recipient))
        if to_room or to_table:
            _set_status(apartment, invitation.recipient_id, Status.LET_IN)
            if to_room and apartment.table:
                owner, visitor_id = apartment.owner, invitation.recipient_id
                seating.let_back(apartment.table, owner, visitor_id, tell=False)


def not_now(apartment: Apartment, visitor: User) -> None:
    with _changing(apartment) as apartment:
        asking.decline(_knocks(apartment, visitor.pk))


def is_playing(apartment: Apartment, visitor: User) -> bool:
    seats = Seat.objects.live().filter(table__home__apartment=apartment)
    return seats.filter(user=visitor, ready=False).exists()


def show_out(apartment: Apartment, visitor: User) -> None:
    """Keep someone out until they are let back in. The house plays any cards that they hold."""
    with _changing(apartment) as apartment:
        is_news = status_of(apartment, visitor.pk) != Status.SHOWN_OUT
        _set_status(apartment, visitor.pk, Status.SHOWN_OUT)
        asking.withdraw(_invitations(apartment).filter(recipient=visitor))
        if is_news:
            tell(visitor, ShownOut(apartment, apartment.owner))
    if Seat.objects.filter(user=visitor, table__home__apartment=apartment).exists():
        actions.leave(visitor)
    # Disconnecting a person reloads all their pages, so it is skipped if they sit elsewhere.
    if not Seat.objects.live().filter(user=visitor).exists():
        process.publish(process.user_topic(visitor.pk), Disconnect())
    elif apartment.table:
        furnishing.disconnect_viewers(apartment.table)


def disconnect_finishers(apartment: Apartment) -> None:
    """Disconnect those who were finishing a game behind a closed door, once their seat has gone."""
    gone = apartment.visits.filter(finishing=True).exclude(user__seat__table=apartment.table_id)
    if gone.exists() and apartment.table:
        gone.update(finishing=False)
        furnishing.disconnect_viewers(apartment.table)


def merge(guest: User, member: User) -> None:
    """The member takes the guest's status, unless they have been let in or shown out already."""
    decided = (Status.LET_IN, Status.SHOWN_OUT)
    for visit in Visit.objects.filter(user=guest).exclude(apartment__owner=member):
        with apartments.changing(visit.apartment) as apartment:
            if status_of(apartment, member.pk) not in decided:
                apartment.visits.filter(user=member).delete()
                visit.user = member
                visit.save()
    for knock in Knock.all().open().filter(sender__in=[guest, member]):
        apartment = apartments.of(knock.recipient)
        if (status := status_of(apartment, member.pk)) in decided:
            with _changing(apartment):
                (asking.accept if status == Status.LET_IN else asking.decline)([knock])


@contextmanager
def _changing(apartment: Apartment) -> Iterator[Apartment]:
    """Change an apartment, and then show its owner the oldest knock that is still waiting."""
    with apartments.changing(apartment) as apartment:
        yield apartment
        withdraw(apartment.owner_id, Knocked)
        if oldest := knocks_at(apartment).first():
            asking.show(oldest)


def _invitations(apartment: Apartment) -> RequestQuerySet:
    to_it = Q(about=apartment.get_absolute_url()) | Q(table=apartment.table_id or 0)
    return Invitation.all().unanswered().filter(to_it)


def _knocks(apartment: Apartment, user_id: int) -> RequestQuerySet:
    return Knock.all().open().between(user_id, apartment.owner_id)


def _set_status(apartment: Apartment, user_id: int, status: str) -> None:
    """Let someone in or show them out, which also answers their knock."""
    changes = {"status": status, "since": timezone.now()}
    apartment.visits.update_or_create(user_id=user_id, defaults=changes)
    (asking.accept if status == Status.LET_IN else asking.decline)(_knocks(apartment, user_id))


def _inside(apartment: Apartment) -> list[int]:
    seated = Seat.objects.filter(table=apartment.table_id or 0)
    statuses = dict(apartment.visits.values_list("user_id", "status"))
    return [
        *(user.pk for user in in_the_room(apartment)),
        *(s.user_id for s in seated if statuses.get(s.user_id) != Status.SHOWN_OUT),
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
