"""Checking passwords, with rate limits on tries and a queue for hashing."""

import os
from typing import Any

from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.backends import AllowAllUsersModelBackend, ModelBackend
from django.contrib.auth.hashers import Argon2PasswordHasher, PBKDF2PasswordHasher
from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from accounts import names, suspensions
from accounts.guests import signed_in
from accounts.models import User
from lounge.lib.limits import RateLimit, address
from lounge.lib.queues import Queue

WRONG_PASSWORDS = RateLimit(
    "wrong-passwords",
    10,
    15 * 60,
    gettext_lazy("Too many tries for that name. Try again in 15 minutes."),
)
# Signing in or up. A whole carrier may be behind one address, so only a flood reaches this.
PASSWORD_FORMS = RateLimit(
    "password-forms",
    600,
    60,
    gettext_lazy("Too many sign-ins from your network. Try again in a minute."),
)

HASHING = Queue(
    max(1, (os.cpu_count() or 1) // 4),
    gettext_lazy("Many people are signing in just now. Try again in a minute."),
)


class LockoutBackend(ModelBackend):
    """Django's own check, for the lounge and the admin, with tries counted by name and address."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **others: Any,
    ) -> User | None:
        if request is None or username is None:
            return super().authenticate(request, username, password, **others)
        # Counted before the check, so that guesses sent all at once are counted too.
        WRONG_PASSWORDS.check(lockout_key(request, username))
        PASSWORD_FORMS.check(address(request))
        # Read first, since a session is only good for as long as its password's hash is unchanged.
        visitor = signed_in(request)
        # A suspended member gets this far so that the form can say why it refuses them.
        user = AllowAllUsersModelBackend().authenticate(request, username, password)
        if user:
            WRONG_PASSWORDS.forget(lockout_key(request, username))
            suspensions.lift_if_expired(user)
            if visitor and visitor == user and visitor.password != user.password:
                # The check replaced an old hash, which must not sign this browser out.
                visitor.password = user.password
                update_session_auth_hash(request, user)
        return user

    def get_user(self, user_id: int) -> User | None:
        """An expired suspension is lifted on its owner's next request, if the job has not yet."""
        if user := User.objects.filter(pk=user_id).first():
            suspensions.lift_if_expired(user)
        return user if user and user.is_active else None


def save(user: User, staying: HttpRequest | None) -> None:
    """Store the password that has been set. It signs out every device but that of `staying`."""
    user.staying_session = staying.session.session_key if staying else None
    # Hashing takes a while, and saving every field would undo a suspension made meanwhile.
    user.save(update_fields=["password"])
    if staying:
        update_session_auth_hash(staying, user)


def lockout_key(request: HttpRequest, name: str) -> tuple[str, str]:
    """By name and address, so it locks out neither the owner elsewhere nor a whole carrier."""
    return names.key(name), address(request)


class QueuedHasher(Argon2PasswordHasher):
    """Argon2id at the cost that OWASP recommends, a few at a time."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        with HASHING.turn():
            return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        with HASHING.turn():
            return super().verify(password, encoded)


class QueuedPBKDF2Hasher(PBKDF2PasswordHasher):
    """Checks the hashes of release 0.1.0. Django replaces each when its password is next given."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        with HASHING.turn():
            return super().encode(password, salt, iterations)
