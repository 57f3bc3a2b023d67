"""Keeping somebody out of their account, for a time or for good.

Every page treats a suspended person as signed out, so no feature has to remember to refuse them.
But their browser keeps its session, and is never given a new guest.
"""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import notices, zones
from accounts.models import User
from lounge.lib import locks

_FIELDS = ["is_active", "suspended_until", "suspended_for"]


class SuspendedError(Exception):
    """Raised in a view; the visitor is shown the terms of their suspension, with status 403."""

    def __init__(self, user: User) -> None:
        event = notices.Suspended(user.suspended_until, user.suspended_for)
        super().__init__(event.read_by(user).words())
        self.until = user.suspended_until


def suspended_user(request: Any) -> User | None:
    """The suspended person whose browser this is, if there is one."""
    if request.user.is_authenticated or (owner := request.session.owner()) is None:
        return None
    if owner.is_active:
        # It has been lifted since this request began.
        request.user = owner
        return None
    suspended: User = owner
    return suspended


def check(request: HttpRequest) -> None:
    if user := suspended_user(request):
        raise SuspendedError(user)


def check_may_sign_in(request: HttpRequest) -> None:
    """A guest who is suspended for a time would lose that account by signing in to another."""
    if (user := suspended_user(request)) and user.is_guest and user.suspended_until:
        raise SuspendedError(user)


def check_may_enter(user: User) -> None:
    """For an account that a link, a code or a passkey is about to open."""
    lift_if_expired(user)
    if not user.is_active:
        raise SuspendedError(user)


def suspend(user: User, reason: str, until: datetime | None) -> None:
    user.is_active, user.suspended_until, user.suspended_for = False, until, reason
    # Receivers of the save tell them, close their sockets and free their seat.
    user.save(update_fields=_FIELDS)


def lift(user: User) -> None:
    user.is_active, user.suspended_until, user.suspended_for = True, None, ""
    user.save(update_fields=_FIELDS)


def lift_expired() -> None:
    for user in _expired():
        lift_if_expired(user)


def lift_if_expired(user: User) -> None:
    if user.suspended_until is None or user.suspended_until > timezone.now():
        return
    with transaction.atomic():
        # Staff may be making it longer, or another process lifting it.
        if locks.lock(_expired().filter(pk=user.pk)):
            lift(user)


def length(user: User) -> str:
    if user.suspended_until is None:
        return "for good"
    return f"until {zones.for_reader(user.suspended_until, None, 'long')}"


def refusal(user: User) -> str:
    """What a sign-in is told. Old suspensions have no length or reason."""
    if not user.suspended_for:
        return _("Staff have suspended this account.")
    blanks = {"reason": user.suspended_for}
    if user.suspended_until is None:
        return _("Staff have suspended this account for good. Their reason: %(reason)s") % blanks
    blanks["time"] = zones.for_reader(user.suspended_until, user, "long")
    return _("Staff have suspended this account until %(time)s. Their reason: %(reason)s") % blanks


def _expired() -> QuerySet[User]:
    return User.objects.filter(suspended_until__lte=timezone.now())
