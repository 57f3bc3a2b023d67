"""Asking someone in the room to come to a table, or to the sender's apartment."""

from __future__ import annotations

from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from accounts.models import User
from lounge.hall import blocks, presence
from lounge.hall.models import Block, Invitation
from lounge.lib import locks
from lounge.lib.errors import RefusedError
from lounge.tables import seating
from lounge.tables.models import Table

LASTS = timedelta(minutes=5)
KEPT = timedelta(days=1)
MOST_OUT_AT_ONCE = 20

# Sent with `invitation` as it is accepted, before its recipient is led to the place.
invitation_accepted = Signal()


class Place(NamedTuple):
    address: str
    table: Table | None = None

    @staticmethod
    def at(table: Table) -> Place:
        return Place(table.get_absolute_url(), table)


def send(sender: User, recipient: User, place: Place) -> None:
    """Someone who is blocked is not told so: their invitation just goes unseen."""
    if recipient == sender or not presence.is_here(recipient):
        raise RefusedError("That person has left the room")
    if blocks.has_blocked(sender.pk, recipient.pk):
        raise RefusedError(f"You have blocked {recipient.name}. Unblock them first")
    if table := place.table:
        if table.closed_at:
            raise RefusedError(seating.CLOSED)
        if table.seats.count() >= table.size:
            raise RefusedError("Every seat at this table is taken")
        if table.barred.contains(recipient):
            seating.let_back(table, sender, recipient.pk, tell=False)
    with transaction.atomic():
        locks.lock_one(sender)
        sent = unexpired().filter(sender=sender)
        to_them = sent.filter(recipient=recipient)
        if to_them.filter(answer=Invitation.Answer.DECLINED).exists():
            raise RefusedError(f"{recipient.name} said no. Give them a few minutes")
        if to_them.filter(address=place.address, answer="").exists():
            return
        if sent.count() >= MOST_OUT_AT_ONCE:
            raise RefusedError("That is a lot of invitations. Wait a few minutes")
        Invitation.objects.create(
            sender=sender, recipient=recipient, address=place.address, table=place.table
        )


def unexpired() -> QuerySet[Invitation]:
    return Invitation.objects.filter(sent_at__gt=timezone.now() - LASTS)


def awaiting_answer() -> QuerySet[Invitation]:
    """The invitations worth showing, oldest first, so that a new one moves no button."""
    blocked = Block.objects.filter(user=OuterRef("recipient"), blocked=OuterRef("sender"))
    worth_it = unexpired().filter(answer="", sender__is_active=True, table__closed_at=None)
    shown = worth_it.exclude(Exists(blocked))
    return shown.select_related("sender", "table__preset").order_by("pk")


@transaction.atomic
def accept(invitation: Invitation) -> None:
    if Invitation.objects.filter(pk=invitation.pk, answer="").update(
        answer=Invitation.Answer.ACCEPTED
    ):
        invitation_accepted.send(Invitation, invitation=invitation)


def decline(invitation: Invitation) -> None:
    Invitation.objects.filter(pk=invitation.pk, answer="").update(answer=Invitation.Answer.DECLINED)


def block(invitation: Invitation) -> None:
    blocks.add(invitation.recipient_id, invitation.sender_id)


def was_invited(user_id: int, address: str) -> bool:
    """Whether this person accepted an invitation to this address within the last day."""
    recent = Invitation.objects.filter(sent_at__gt=timezone.now() - KEPT, address=address)
    return recent.filter(recipient_id=user_id, answer=Invitation.Answer.ACCEPTED).exists()
