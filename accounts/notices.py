"""Telling a person of something that was done to them, whether or not they are here to see it."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import partial

from django.contrib.auth import SESSION_KEY
from django.db import transaction
from django.db.models import F, Model, Q
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts import zones
from accounts.events import KINDS, Button, Event
from accounts.models import RENAMED, Notice, NoticeQuerySet, User
from accounts.signals import notice_read, notices_changed

SUSPENSION = "suspension"
KEPT_ONCE_READ = timedelta(days=90)


def tell(person: User | int, event: Event) -> None:
    """Store a notice, and show it on the person's open pages once the transaction commits."""
    tell_all([person if isinstance(person, int) else person.pk], event)


def tell_all(user_ids: Iterable[int], event: Event) -> None:
    if not (user_ids := list(user_ids)):
        return
    subject = getattr(event, "subject", None)
    if about := event.about(subject.pk if subject else None):
        Notice.objects.unread().filter(user__in=user_ids, about=about).delete()
    fields = {
        "kind": event.kind,
        "about": about,
        "who": getattr(event, "who", None),
        "values": event.to_values(),
        "expires_at": timezone.now() + event.lasts if event.lasts else None,
    }
    Notice.objects.bulk_create(Notice(user_id=user_id, **fields) for user_id in user_ids)
    refresh_pages(user_ids)


def withdraw(user_id: int, event: type[Event], subject: Model | None = None) -> None:
    """Take back an unread notice on this event's topic, which is no longer true."""
    if Notice.objects.unread().on(event, subject).filter(user=user_id).delete()[0]:
        refresh_pages([user_id])


def withdraw_from_all(event: type[Event], subject: Model, **filters: object) -> None:
    """As `withdraw`, from everybody who has one that matches `filters`."""
    unread = Notice.objects.unread().on(event, subject).filter(**filters)
    if user_ids := list(unread.values_list("user", flat=True)):
        unread.delete()
        refresh_pages(user_ids)


def end_with(subject: Model) -> None:
    """Delete every notice about a row that has been deleted."""
    abouts = {one.about(subject.pk) for one in KINDS.values() if one.subject_model is type(subject)}
    if ended := list(Notice.objects.filter(about__in=abouts)):
        Notice.objects.filter(about__in=abouts).delete()
        refresh_pages(notice.user_id for notice in ended if not notice.read_at)


def mark_read(notice: Notice) -> None:
    notice_read.send(Notice, notice=notice)
    Notice.objects.filter(pk=notice.pk).update(read_at=timezone.now())
    refresh_pages([notice.user_id])


def delete_old() -> None:
    now = timezone.now()
    Notice.objects.filter(Q(read_at__lt=now - KEPT_ONCE_READ) | Q(expires_at__lt=now)).delete()


def waiting_for(request: HttpRequest) -> NoticeQuerySet:
    unread = Notice.objects.unread()
    if request.user.pk:
        return unread.filter(user=request.user.pk)
    # Suspension signs a person out, but their session still says who they were.
    if user_id := request.session.get(SESSION_KEY):
        return unread.filter(user=user_id, about=SUSPENSION)
    return unread.none()


def region(waiting: NoticeQuerySet) -> SafeString:
    """One notice alone, so that several do not fill a phone's screen: the most urgent or oldest."""
    in_order = waiting.order_by(F("expires_at").asc(nulls_last=True), "pk")
    first = next((notice for notice in in_order if notice.event), None)
    return render_to_string("accounts/regions/notice.html", {"notice": first})


def refresh_pages(user_ids: Iterable[int]) -> None:
    for user_id in set(user_ids):
        transaction.on_commit(partial(notices_changed.send_robust, Notice, user_id=user_id))


class Suspended(Event):
    kind, topic = "suspended", SUSPENSION
    until: datetime | None
    reason: str

    def words(self) -> str:
        if not self.reason:
            return _("Staff have suspended your account.")
        if self.until is None:
            text = _("Staff have suspended your account for good. Their reason: %(reason)s")
            return text % {"reason": self.reason}
        text = _("Staff have suspended your account until %(time)s. Their reason: %(reason)s")
        end = zones.for_reader(self.until, self.reader, "long")
        return text % {"time": end, "reason": self.reason}


class SuspensionOver(Event):
    kind, topic = "suspension-over", SUSPENSION
    reason: str = ""

    def words(self) -> str:
        if not self.reason:
            return _("Your suspension is over. Welcome back.")
        return _(
            "Your suspension is over. Welcome back. "
            "Staff had suspended your account for this reason: %(reason)s"
        ) % {"reason": self.reason}


class Renamed(Event):
    """The old name goes on signing in until this has been read."""

    kind = RENAMED
    old: str
    new: str

    def words(self) -> str:
        return _(
            "Staff changed your name from %(old)s to %(new)s. "
            "From now on, sign in with the new one."
        ) % vars(self)


class GuestRenamed(Event):
    kind = "guest-renamed"
    old: str
    new: str

    def words(self) -> str:
        return _("Staff changed your name from %(old)s to %(new)s.") % vars(self)


class Written(Event):
    """A sentence that release 0.2.0 stored, and that names nobody else. No new one is sent."""

    kind = "written"
    text: str
    label: str = ""
    action: str = ""

    def words(self) -> str:
        return self.text

    def button(self) -> Button | None:
        return Button(self.label, self.action) if self.action else None
