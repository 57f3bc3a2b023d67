"""Anyone can play at once: a guest is an account with no password, kept by a cookie."""

import secrets
from contextlib import suppress

from django.contrib.auth import login
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from accounts.models import User


def signed_in(request: HttpRequest) -> User | None:
    """The member or guest behind this request, if there is one."""
    return request.user if isinstance(request.user, User) else None


def ensure_user(request: HttpRequest) -> User:
    """The member or guest behind this request; a stranger becomes a guest."""
    if user := signed_in(request):
        return user
    guest = _new_guest()
    login(request, guest)
    return guest


def _new_guest() -> User:
    # Numbers stay short while short ones are easy to find.
    for digits in range(4, 18):
        name = f"Guest {10 ** (digits - 1) + secrets.randbelow(9 * 10 ** (digits - 1))}"
        with suppress(IntegrityError), transaction.atomic():
            return User.objects.create_user(name, is_guest=True)
    raise IntegrityError("No guest number could be saved")
