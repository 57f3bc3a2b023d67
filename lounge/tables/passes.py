"""Who is behind a socket. A page checks its session each time; a socket has to be made to."""

from __future__ import annotations

from typing import NamedTuple

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User


class Pass(NamedTuple):
    """What a socket was let in with."""

    session_key: str
    user_id: int
    password_hash: str


def user_of(session_key: str) -> User | None:
    request = HttpRequest()
    request.session = SessionStore(session_key)
    user = auth.get_user(request)
    return user if isinstance(user, User) else None


def lapsed(passes: list[Pass]) -> set[Pass]:
    """Those ended by a sign-out, expiry, a new password, suspension or deletion."""
    sessions = Session.objects.filter(
        pk__in={one.session_key for one in passes}, expire_date__gt=timezone.now()
    )
    users = User.objects.filter(pk__in={one.user_id for one in passes}, is_active=True)
    keys = set(sessions.values_list("pk", flat=True))
    hashes = dict(users.values_list("pk", "password"))
    return {
        one
        for one in passes
        if one.session_key not in keys or hashes.get(one.user_id) != one.password_hash
    }
