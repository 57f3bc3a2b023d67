"""Who is behind a socket. Its session is checked when it connects, and then periodically."""

from typing import NamedTuple

from django.contrib import auth
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User
from accounts.sessions import SessionStore, is_valid


class SignIn(NamedTuple):
    """The credentials with which a socket connected."""

    session_key: str
    user_id: int
    password_hash: str
    is_active: bool = True
    """False for a suspended person, whose socket watches as a stranger's until that ends."""


def users_of(session_keys: set[str]) -> dict[str, User]:
    """Who is signed in with each of these. Any number of valid sessions take two queries."""
    sessions = Session.objects.filter(pk__in=session_keys, expire_date__gt=timezone.now())
    held = {session.pk: SessionStore().decode(session.session_data) for session in sessions}
    ids = {data[auth.SESSION_KEY] for data in held.values() if auth.SESSION_KEY in data}
    active = {str(user.pk): user for user in User.objects.filter(pk__in=ids, is_active=True)}
    found = {}
    for key, data in held.items():
        user = active.get(data.get(auth.SESSION_KEY, ""))
        if user and not is_valid(data, user):
            user = _ask_django(key)
        if user:
            found[key] = user
    return found


def suspended_with(session_key: str) -> SignIn | None:
    """For a session that `users_of` did not find."""
    user = SessionStore(session_key).owner()
    return SignIn(session_key, user.pk, user.password, is_active=False) if user else None


def lapsed(sign_ins: list[SignIn]) -> set[SignIn]:
    """Those ended by a sign-out, expiry, a new password, deletion, or a suspension or its end."""
    sessions = Session.objects.filter(
        pk__in={one.session_key for one in sign_ins}, expire_date__gt=timezone.now()
    )
    users = User.objects.filter(pk__in={one.user_id for one in sign_ins})
    keys = set(sessions.values_list("pk", flat=True))
    accounts = set(users.values_list("pk", "password", "is_active"))
    return {
        one
        for one in sign_ins
        if one.session_key not in keys
        or (one.user_id, one.password_hash, one.is_active) not in accounts
    }


def _ask_django(session_key: str) -> User | None:
    request = HttpRequest()
    request.session = SessionStore(session_key)
    user = auth.get_user(request)
    return user if isinstance(user, User) else None
