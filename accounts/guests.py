"""Anyone can play at once: a guest is an account with no password, kept by a cookie."""

import secrets

from django.contrib.auth import login
from django.http import HttpRequest

from accounts.models import User


def signed_in(request: HttpRequest) -> User | None:
    """The member or guest behind this request, if there is one."""
    return request.user if isinstance(request.user, User) else None


def ensure_user(request: HttpRequest) -> User:
    """The member or guest behind this request; a stranger becomes a guest."""
    if user := signed_in(request):
        return user
    guest = User.objects.create_user(f"Guest {secrets.token_hex(3)}", is_guest=True)
    login(request, guest)
    return guest
