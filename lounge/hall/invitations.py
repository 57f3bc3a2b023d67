"""Asking someone to come to a table, or to the sender's apartment."""

from __future__ import annotations

from datetime import timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, Subquery
from django.dispatch import Signal
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import notices
from accounts.models import User
from lounge.hall import activity, asking, playmates, preferences, presence
from lounge.hall.models import Block, Outcome, Request, RequestQuerySet
from lounge.hall.notices import InvitationDeclined, Invited
from lounge.hall.playmates import Playmate
from lounge.lib.errors import RefusedError
from lounge.lib.limits import RateLimit
from lounge.lib.phrases import stored
from lounge.tables import seating
from lounge.tables.models import Seat, Table

# Sent with `invitation` as it is accepted, before its recipient is led to the place.
invitation_accepted = Signal()

AS_NOTICE = "as_notice"


class Place(NamedTuple):
    address: str
    table: Table | None = None
    """Accepting takes a seat here. With none, the address is the sender's apartment."""

    @staticmethod
    def at(table: Table) -> Place:
        return Place(table.get_absolute_url(), table)


class Invitation(asking.RequestKind):
    """It is about the place's address, and is shown on the lounge page or else as a notice."""

    key, lasts = "invitation", timedelta(minutes=5)
    limit = RateLimit(
        "invitations", 20, 300, gettext_lazy("That is a lot of invitations. Wait a few minutes")
    )

    @classmethod
    def overtaken(cls) -> RequestQuerySet:
        """Its table has filled, its sender has left it, or its recipient has sat down there."""
        seats = Seat.objects.filter(table=OuterRef("table"))
        taken = seats.order_by().values("table").annotate(taken=Count("pk")).values("taken")
        at_tables = cls.all().exclude(table=None)
        return at_tables.filter(
            Q(table__size__lte=Subquery(taken))
            | ~Exists(seats.filter(user=OuterRef("sender")))
            | Exists(seats.filter(user=OuterRef("recipient")))
        )

    def check(self) -> None:
        sender, recipient, table = self.request.asker, self.request.recipient, self.request.table
        as_notice = AS_NOTICE in self.request.details
        if recipient == sender or (as_notice and not may_go_to(sender, recipient)):
            raise RefusedError(_("That person has left the room"))
        if as_notice and not preferences.of(recipient).takes_challenges:
            raise RefusedError(_("%(name)s is not taking challenges") % {"name": recipient.name})
        if table and table.closed_at:
            raise RefusedError(seating.CLOSED)
        if table and table.seats.count() >= table.size:
            raise RefusedError(_("Every seat at this table is taken"))
        if self.all().open().between(sender, recipient).exclude(declined_at=None).exists():
            text = _("%(name)s said no. Give them a few minutes")
            raise RefusedError(text % {"name": recipient.name})

    def notice(self) -> Invited | None:
        request = self.request
        return Invited(request, request.asker) if AS_NOTICE in request.details else None

    def tell_sender(self, outcome: Outcome) -> InvitationDeclined | None:
        """Once their game has begun, a no changes nothing for them."""
        request = self.request
        if outcome != Outcome.DECLINED or activity.playing().filter(user=request.sender).exists():
            return None
        return InvitationDeclined(request.table, request.recipient)

    def on_accepted(self) -> None:
        invitation_accepted.send(Request, invitation=self.request)

    def download_fields(self) -> dict[str, Any]:
        return {"place": _place_name(self.request.asker, self.request.table)}


def may_go_to(sender: User, recipient: User) -> bool:
    """Anybody who is on the site can be invited. Of those who are away, only a playmate can."""
    if (mate := playmates.one(sender, recipient)) is None:
        return False
    return mate.status != "away" or recipient.pk in playmates.ids_of(sender)


@transaction.atomic
def send(sender: User, recipient: User, place: Place) -> None:
    details = {AS_NOTICE: True} if _needs_notice(sender, recipient) else {}
    asking.send(
        Invitation, sender, recipient, about=place.address, table=place.table, details=details
    )
    if place.table and place.table.barred.contains(recipient):
        seating.let_back(place.table, sender, recipient.pk, tell=False)


def awaiting_answer() -> RequestQuerySet:
    """The invitations to show, oldest first, so that a new one moves no button."""
    blocked = Block.objects.filter(user=OuterRef("recipient"), blocked=OuterRef("sender"))
    shown = Invitation.all().unanswered().filter(~Exists(blocked), table__closed_at=None)
    shown = shown.exclude(details__has_key=AS_NOTICE)
    return shown.select_related("sender", "table__preset").order_by("pk")


def with_answers(sender: User, place: Place, people: list[Playmate]) -> list[Playmate]:
    """Those who are not seated there yet, each with what became of their invitation."""
    seated = set(place.table.seats.values_list("user", flat=True)) if place.table else set()
    sent = Invitation.all().open().filter(sender=sender, about=place.address).order_by("pk")
    answers = {one.recipient_id: "declined" if one.declined_at else "invited" for one in sent}
    return [
        one._replace(answer=answers.get(one.person.id, ""))
        for one in people
        if one.person.id not in seated
    ]


def _place_name(sender: User, table: Table | None) -> str:
    """It is not stored, as it may hold a name."""
    if table:
        return stored(table.name) or _("a game of %(rules)s") % {"rules": stored(str(table.preset))}
    return _("%(owner)s’s place") % {"owner": sender.name}


def _needs_notice(sender: User, recipient: User) -> bool:
    """Their lounge page may be hidden behind another app, so a friend can alert them even there."""
    if not presence.is_here(recipient):
        return True
    if not (notices.with_alerts([recipient.pk]) and preferences.of(recipient).takes_challenges):
        return False
    return sender.pk in playmates.ids_of(recipient)
