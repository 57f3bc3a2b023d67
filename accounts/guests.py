"""Anyone can play at once: a guest is an account with no password, kept by a cookie."""

import secrets
from contextlib import suppress
from datetime import timedelta

from django.contrib.auth import SESSION_KEY, login
from django.contrib.auth.models import AnonymousUser
from django.core.cache import cache
from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy

from accounts import notices, suspensions
from accounts.models import Device, User
from accounts.signals import commitments_wanted, guest_merged
from lounge.lib import locks
from lounge.lib.idempotency import browser_id
from lounge.lib.limits import RateLimit, address
from lounge.lib.signals import collect

# A whole carrier may be behind one address, so only a flood reaches this.
NEW_GUESTS = RateLimit(
    "new-guests",
    1200,
    60,
    gettext_lazy("Too many new players from your network. Try again in a minute."),
)
IDLE_GUESTS_KEPT = timedelta(days=30)
# For this long, a browser that never received its new guest's cookie is given the same guest.
RECOGNISED_SECONDS = 30 * 60


def signed_in(request: HttpRequest) -> User | None:
    """The member or guest behind this request, if there is one."""
    return request.user if isinstance(request.user, User) else None


def ensure_user(request: HttpRequest) -> User:
    """The member or guest behind this request; a stranger becomes a guest."""
    suspensions.check(request)
    if user := signed_in(request):
        return user
    guest = _guest_of_browser(request) or _new_guest_for(request)
    login(request, guest)
    if not guest.is_active:
        request.user = AnonymousUser()
        raise suspensions.SuspendedError(guest)
    return guest


def forget_browser(browser: str) -> None:
    """After signing out, the next guest is somebody new."""
    cache.delete(_browser_key(browser))


def sign_in(request: HttpRequest, member: User, *, moving: bool = False) -> None:
    """Sign in to an account. If this browser was another guest, that guest is merged into it."""
    if (guest := signed_in(request)) and guest.is_guest and guest != member:
        _merge(guest, member, request.session.session_key, moving)
        # Django then gives the session a new key, where it would have ended it and its device.
        request.session.pop(SESSION_KEY, None)
    login(request, member)


def sign_in_and_tell(request: HttpRequest, member: User, *, moving: bool = False) -> None:
    is_new = signed_in(request) != member
    sign_in(request, member, moving=moving)
    if is_new:
        notices.tell_of_new_device(request, member)


@locks.retrying_on_lock_timeout
@transaction.atomic
def _merge(guest: User, member: User, session_key: str | None, moving: bool) -> None:
    both = locks.lock_exclusively(User.objects.filter(pk__in=[guest.pk, member.pk]))
    # Of two tabs that sign in at once, only the first finds the guest.
    if current := next((user for user in both if user == guest and user.is_guest), None):
        guest_merged.send(User, guest=current, member=member, moving=moving)
        # The guest's other devices and passkeys end, since they may be somebody else's.
        Device.objects.filter(session=session_key).update(user=member)
        current.delete()


def delete_idle_guests(most: int = 500) -> int:
    """Delete up to `most` guests who are idle and have nothing stored. Returns how many."""
    long_ago = timezone.now() - IDLE_GUESTS_KEPT
    idle = User.objects.filter(
        *(~Exists(rows) for rows in collect(commitments_wanted, user=OuterRef("pk"))),
        is_guest=True,
        is_active=True,
        date_joined__lt=long_ago,
        plays=None,
        seat=None,
    ).exclude(last_login__gte=long_ago)
    deleted = 0
    for pk in idle.values_list("pk", flat=True)[:most]:
        # One short transaction each, looking again in case they have just sat down or signed up.
        with transaction.atomic():
            locks.lock_exclusively(User.objects.filter(pk=pk))
            if guest := idle.filter(pk=pk).first():
                guest.delete()
                deleted += 1
    return deleted


def _browser_key(browser: str) -> str:
    return f"guest-of:{browser}"


def _guest_of_browser(request: HttpRequest) -> User | None:
    browser = browser_id(request.COOKIES)
    guest_id = cache.get(_browser_key(browser))
    guest = User.objects.filter(pk=guest_id, is_guest=True).first()
    if guest_id and not guest:
        forget_browser(browser)
    return guest


def _new_guest_for(request: HttpRequest) -> User:
    NEW_GUESTS.check(address(request))
    guest = _new_guest()
    if browser := browser_id(request.COOKIES):
        # Of two requests at once, only the first adds its guest.
        cache.add(_browser_key(browser), guest.pk, RECOGNISED_SECONDS)
        if (first := _guest_of_browser(request)) and first != guest:
            guest.delete()
            return first
    return guest


def _new_guest() -> User:
    # Numbers stay short while short ones are easy to find.
    for digits in range(4, 18):
        name = f"Guest {10 ** (digits - 1) + secrets.randbelow(9 * 10 ** (digits - 1))}"
        with suppress(IntegrityError), transaction.atomic():
            return User.objects.create_user(name, is_guest=True)
    raise IntegrityError("No guest number could be saved")
