"""Asking a person something: the one way to send a request, answer it and end it.

An app adds a kind of request by subclassing `RequestKind`. The functions that answer or end
requests take any number of them, and skip one that has ended, so they are safe to call twice.
"""

from __future__ import annotations

from collections.abc import Iterable
from datetime import timedelta
from typing import Any, ClassVar

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts import notices
from accounts.events import Event
from accounts.models import Notice, User
from lounge.hall import blocks
from lounge.hall.models import Outcome, Request, RequestQuerySet
from lounge.lib import locks
from lounge.lib.errors import RefusedError
from lounge.lib.limits import RateLimit
from lounge.lib.querysets import Ago

KEPT = timedelta(days=1)
EXPIRY_INTERVAL = timedelta(seconds=5)

KINDS: dict[str, type[RequestKind]] = {}


class RequestKind:
    """What differs from one kind of request to another. A subclass is registered when imported."""

    key: ClassVar[str]
    """What `Request.kind` stores."""
    lasts: ClassVar[timedelta]
    repeat_after: ClassVar[timedelta | None] = None
    """When sending an open request again replaces it. Until then, that changes nothing."""
    limit: ClassVar[RateLimit | None] = None
    later_declines: ClassVar[bool] = True
    """Whether pressing Later on its notice is a no."""

    def __init_subclass__(cls) -> None:
        if KINDS.setdefault(cls.key, cls) is not cls:
            raise TypeError(f"{KINDS[cls.key].__name__} already has the key {cls.key!r}")

    def __init__(self, request: Request) -> None:
        self.request = request

    @classmethod
    def all(cls) -> RequestQuerySet:
        return Request.objects.filter(kind=cls.key)

    @classmethod
    def recent(cls) -> RequestQuerySet:
        """The open ones that it is too soon to send again."""
        wait = cls.lasts if cls.repeat_after is None else cls.repeat_after
        return cls.all().open().filter(sent_at__gt=Ago(wait))

    @classmethod
    def overtaken(cls) -> RequestQuerySet:
        """Those that could no longer be accepted, which `expire` withdraws."""
        return cls.all().none()

    def check(self) -> None:
        """Raise RefusedError if it may not be sent."""

    def limit_key(self) -> object:
        """What `limit` counts it against, or None if it is not counted."""
        return self.request.sender_id

    def notice(self) -> Event | None:
        """What asks the recipient. Its subject is the request."""
        return None

    def tell_sender(self, outcome: Outcome) -> Event | None:
        return None

    def tell_recipient(self, outcome: Outcome) -> Event | None:
        return None

    def on_accepted(self) -> None:
        """Runs once, in the transaction that accepts it."""

    def on_sender_blocked(self) -> None:
        """It is hidden and left to expire, so that its sender learns nothing."""
        notices.end_with(self.request)

    def download_fields(self) -> dict[str, Any]:
        return dict(self.request.details)


def kind_of(request: Request) -> RequestKind:
    return KINDS[request.kind](request)


@transaction.atomic
def send(kind: type[RequestKind], sender: User | None, recipient: User, **fields: Any) -> None:
    """Ask `recipient`, or raise RefusedError. One from a blocked sender is stored but not shown.

    It locks the sender, so that two taps make one request. When the lounge itself asks, there is
    no sender, and the caller holds a lock on whatever it asks about.
    """
    fields = {"kind": kind.key, "expires_at": timezone.now() + kind.lasts} | fields
    request = Request(sender=sender, recipient=recipient, **fields)
    if sender:
        locks.lock_one(sender)
        blocks.refuse_if_blocking(sender, recipient)
    kind(request).check()
    if earlier := kind.recent().same_as(request).first():
        request = earlier
    else:
        if kind.limit and (key := kind(request).limit_key()) and not kind.limit.allows(key):
            raise RefusedError(kind.limit.refusal)
        Request.objects.open().same_as(request).delete()
        request.save()
    if not request.declined_at:
        show(request)


def show(request: Request) -> None:
    """Put its notice on the recipient's pages, unless it is there already."""
    event = kind_of(request).notice()
    if event and not Notice.objects.unread().on(type(event), request).exists():
        _tell(request.recipient_id, event, request.sender_id)


def accept(requests: Iterable[Request], **changes: Any) -> None:
    _record(requests, Outcome.ACCEPTED, outcome=Outcome.ACCEPTED, **changes)


def decline(requests: Iterable[Request]) -> None:
    _record(requests, Outcome.DECLINED, declined_at=timezone.now())


def withdraw(requests: Iterable[Request]) -> None:
    _record(requests, Outcome.WITHDRAWN, outcome=Outcome.WITHDRAWN)


def expire() -> None:
    """So that no page keeps a dead button, end those that are overtaken or about to run out."""
    withdraw(Request.objects.filter(outcome="", sender__is_active=False))
    for kind in KINDS.values():
        withdraw(kind.overtaken().unanswered())
    due = Request.objects.filter(expires_at__lte=timezone.now() + EXPIRY_INTERVAL)
    _record(due.filter(outcome="", declined_at=None), Outcome.EXPIRED, outcome=Outcome.EXPIRED)


def delete_old() -> None:
    now = timezone.now()
    Request.objects.filter(sent_at__lt=now - KEPT, expires_at__lt=now).delete()


def apply_block(user_id: int, blocked_id: int) -> None:
    withdraw(Request.objects.open().between(user_id, blocked_id))
    for request in Request.objects.unanswered().between(blocked_id, user_id):
        kind_of(request).on_sender_blocked()
    # A notice that lapses invites its reader to something. The others are news, and stay.
    theirs = Notice.objects.unread().filter(user=user_id, who=blocked_id)
    if theirs.exclude(expires_at=None).delete()[0]:
        notices.refresh_pages([user_id])


def merge(guest: User, member: User) -> None:
    """Give a guest's requests to the member. Where both had the same one, the newer is kept."""
    Request.objects.filter(sender=guest).exclude(recipient=member).update(sender=member)
    Request.objects.filter(recipient=guest).exclude(sender=member).update(recipient=member)
    for request in Request.objects.open().filter(Q(sender=member) | Q(recipient=member)):
        Request.objects.open().same_as(request).filter(pk__lt=request.pk).delete()


def data_for(user: User) -> dict[str, list[dict[str, Any]]]:
    """A person's requests, sent and received, with a list for each kind."""
    lists: dict[str, list[dict[str, Any]]] = {f"{key}s": [] for key in KINDS}
    theirs = Request.objects.filter(Q(sender=user) | Q(recipient=user))
    for one in theirs.select_related("sender", "recipient", "table").order_by("pk"):
        people = {"from": one.sender and one.sender.name, "to": one.recipient.name}
        lists[f"{one.kind}s"].append(people | {"at": one.sent_at} | kind_of(one).download_fields())
    return lists


def _record(requests: Iterable[Request], happened: Outcome, **changes: Any) -> None:
    changeable = Request.objects.filter(outcome="")
    if happened in (Outcome.DECLINED, Outcome.EXPIRED):
        changeable = changeable.filter(declined_at=None)
    for request in requests:
        with transaction.atomic():
            # Of two processes that end it at once, only one updates the row and tells people.
            if not changeable.filter(pk=request.pk).update(**changes):
                continue
            request.refresh_from_db()
            kind = kind_of(request)
            notices.end_with(request)
            if happened == Outcome.ACCEPTED:
                kind.on_accepted()
            if request.sender_id and (event := kind.tell_sender(happened)):
                _tell(request.sender_id, event, request.recipient_id)
            if event := kind.tell_recipient(happened):
                _tell(request.recipient_id, event, request.sender_id)


def _tell(user_id: int, event: Event, other_id: int | None) -> None:
    if not (other_id and blocks.has_blocked(user_id, other_id)):
        notices.tell(user_id, event)
