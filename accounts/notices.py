"""Telling a person of something that was done to them, whether or not they are here to see it."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import partial

from django.contrib.auth import SESSION_KEY
from django.db.models import F, Model, Q
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts import devices, zones
from accounts.events import KINDS, Button, Event
from accounts.facts import ON_EVERY_PAGE, Fact
from accounts.models import RENAMED, Device, Notice, NoticeQuerySet, User
from accounts.signals import alerted_users_wanted, notice_read, notices_changed, notices_stored
from lounge.lib.commits import after_commit
from lounge.lib.idempotency import browser_id
from lounge.lib.signals import collect

SUSPENSION = "suspension"
KEPT_ONCE_READ = timedelta(days=90)

HAS_UNREAD = Fact(ON_EVERY_PAGE, lambda user: Notice.objects.filter(user=user, read_at=None))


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
    stored = Notice.objects.bulk_create(Notice(user_id=user_id, **fields) for user_id in user_ids)
    notices_stored.send(Notice, notices=stored, event=event)
    refresh_pages(user_ids)


def with_alerts(user_ids: Iterable[int]) -> list[int]:
    """Those to tell even if they seem to be at a page, which may be hidden behind another app."""
    return collect(alerted_users_wanted, user_ids=list(user_ids))


def tell_of_new_device(request: HttpRequest, user: User) -> None:
    browser = browser_id(request.COOKIES)
    user.notices.unread().filter(kind=NewDevice.kind, values__browser=browser).delete()
    tell(user, NewDevice(timezone.now(), browser, Device.agent_of(request)))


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
        return unread.filter(user=request.user.pk).not_caused_in(browser_id(request.COOKIES))
    # Suspension signs a person out, but their session still says who they were.
    if user_id := request.session.get(SESSION_KEY):
        return unread.filter(user=user_id, about=SUSPENSION)
    return unread.none()


def first_for(request: HttpRequest) -> Notice | None:
    """The notice for this request's page to show."""
    if isinstance(request.user, User):
        may_have_one = HAS_UNREAD.holds_for(request.user)
    else:
        may_have_one = SESSION_KEY in request.session
    return first_of(waiting_for(request)) if may_have_one else None


def first_of(waiting: NoticeQuerySet) -> Notice | None:
    """One notice alone, so that several do not fill a phone's screen: the most urgent or oldest."""
    in_order = waiting.order_by("-alerting", F("expires_at").asc(nulls_last=True), "pk")
    return next((notice for notice in in_order if notice.event), None)


def region_of(notice: Notice | None) -> SafeString:
    return render_to_string("accounts/regions/notice.html", {"notice": notice})


def refresh_pages(user_ids: Iterable[int]) -> None:
    for user_id in set(user_ids):
        after_commit(partial(notices_changed.send_robust, Notice, user_id=user_id))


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


class AccountEvent(Event):
    """A new way into the account. The browser that made it can neither see nor dismiss this."""

    at: datetime
    browser: str

    def time(self) -> str:
        return zones.for_reader(self.at, self.reader)

    def link_label(self) -> str:
        return _("Not me")

    def link(self) -> str:
        return reverse("accounts:devices")


class NewDevice(AccountEvent):
    kind = "new-device"
    agent: str

    def words(self) -> str:
        text = _("A new device signed in to your account on %(time)s: %(device)s.")
        return text % {"time": self.time(), "device": devices.name_of(self.agent)}


class NewPasskey(AccountEvent):
    kind = "new-passkey"

    def words(self) -> str:
        return _("A passkey was added to your account on %(time)s.") % {"time": self.time()}

    def link(self) -> str:
        return reverse("accounts:passkeys")


class Recovered(AccountEvent):
    kind = "recovered"

    def words(self) -> str:
        text = _("Your account was recovered on %(time)s, and has a new password.")
        return text % {"time": self.time()}


class StaffMadeLink(Event):
    kind = topic = "staff-made-link"

    def words(self) -> str:
        return _(
            "Staff made a recovery link for your account. "
            "If you did not ask for one, change your password, which cancels it."
        )


class MakeRecoveryCode(Event):
    """Sent once, by a migration, to the members from before there were any."""

    kind = topic = "make-recovery-code"

    def words(self) -> str:
        return _("A recovery code now gets you back in if you forget your password.")

    def link_label(self) -> str:
        return _("Get my code")

    def link(self) -> str:
        return reverse("accounts:recovery_code")


class KeepIt(Event):
    kind = topic = "keep-it"
    what: str

    def words(self) -> str:
        if self.what == "stars":
            return _("You have earned stars! Sign up, and a lost phone will not take them.")
        if self.what == "streak":
            return _("You are on a streak! Sign up, and a lost phone will not end it.")
        return _("You are one of the club! Sign up, and a lost phone will not cost you your place.")

    def link_label(self) -> str:
        return _("Sign up")

    def link(self) -> str:
        return reverse("accounts:signup")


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
