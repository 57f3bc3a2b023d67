"""Keeping somebody out of their account, for a time or for good."""

from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from lounge.lib import locks

_FIELDS = ["is_active", "suspended_until", "suspended_for"]


def suspend(user: User, reason: str, until: datetime | None) -> None:
    user.is_active, user.suspended_until, user.suspended_for = False, until, reason
    # It is saving that tells them, closes their sockets and frees their seat.
    user.save(update_fields=_FIELDS)


def lift(user: User) -> None:
    user.is_active, user.suspended_until, user.suspended_for = True, None, ""
    user.save(update_fields=_FIELDS)


def lift_those_served() -> None:
    for user in _served():
        lift_if_served(user)


def lift_if_served(user: User) -> None:
    if user.suspended_until is None:
        return
    with transaction.atomic():
        # Staff may be making it longer, or another process lifting it.
        if locks.lock(_served().filter(pk=user.pk)):
            lift(user)


def length(user: User) -> str:
    if user.suspended_until is None:
        return "for good"
    end = timezone.localtime(user.suspended_until)
    return f"until {end:%H:%M} on {end.day} {end:%B %Y}"


def terms(user: User) -> str:
    """How long and why, to follow the words "suspended your account". An old one has neither."""
    return f" {length(user)}. Their reason: {user.suspended_for}" if user.suspended_for else "."


def _served() -> QuerySet[User]:
    return User.objects.filter(suspended_until__lte=timezone.now())
