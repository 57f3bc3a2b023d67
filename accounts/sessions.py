"""A session is a guest's only way in, so it is renewed by use and survives a key change."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.core import signing
from django.db import DatabaseError, transaction
from django.db.models import F, QuerySet
from django.http import HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.deprecation import MiddlewareMixin

from accounts.facts import ON_EVERY_PAGE
from accounts.models import Device, User
from lounge.lib.querysets import compiled_once

RENEWED_EVERY = timedelta(days=1)
SIGNED_AT_ONCE = 500


class SessionStore(db.SessionStore):
    """Keep this name: Django salts every stored session's signature with it."""

    expires_at: datetime | None = None
    user: User | None = None
    """Whoever's device this was when it was loaded. `get_user` says whether they are signed in."""

    def load(self) -> dict[str, Any]:
        # With no key, the filter would find everyone who has no device.
        self.user = found = _users_with_session.first(self.session_key or "")
        if found and found.expire_date > timezone.now():
            self.expires_at = found.expire_date
            return self.decode(found.session_data)
        row = self._get_session_from_db()  # type: ignore[attr-defined]
        self.expires_at = row and row.expire_date
        return self.decode(row.session_data) if row else {}

    def decode(self, session_data: bytes | str) -> dict[str, Any]:
        """A session that a fallback key signed is read as if the current key had.

        Django would move it to a new cookie, which a socket or a lost answer never delivers.
        """
        data = super().decode(session_data)
        if settings.SECRET_KEY_FALLBACKS and not self.has_current_key(str(session_data)):
            user = User.objects.filter(pk=data.get(SESSION_KEY, 0)).first()
            old_hashes = user.get_session_auth_fallback_hash() if user else ()
            held = data.get(HASH_SESSION_KEY, "")
            if user and any(constant_time_compare(held, one) for one in old_hashes):
                data[HASH_SESSION_KEY] = user.get_session_auth_hash()
        return data

    def cycle_key(self) -> None:
        """The browser gets a new cookie, and is still the same device."""
        data, old_key = dict(self.items()), self.session_key
        self.create()
        self._session_cache = data
        if old_key and self.session_key:
            moved = Device.objects.filter(session=old_key).update(session=self.session_key)
            if not moved and SESSION_KEY in data:
                # A password that was changed in the admin has just signed out every device.
                Device.objects.create(session_id=self.session_key, user_id=data[SESSION_KEY])
            self.delete(old_key)

    def owner(self) -> User | None:
        """Who signed in with this session, even if they are now suspended."""
        if SESSION_KEY in self and (user := User.objects.filter(pk=self[SESSION_KEY]).first()):
            held = self.get(HASH_SESSION_KEY, "")
            return user if constant_time_compare(held, user.get_session_auth_hash()) else None
        return None

    def has_current_key(self, session_data: str) -> bool:
        with suppress(signing.BadSignature):
            signing.TimestampSigner(salt=self.key_salt, fallback_keys=[]).unsign(session_data)
            return True
        return False

    def renew(self) -> bool:
        """Extend its expiry, at most once a day. Returns whether it did."""
        now, end = timezone.now(), self.get_expiry_date()
        if self.expires_at is None or end - self.expires_at < RENEWED_EVERY:
            return False
        # Not `save`, which fails the request if another tab has just signed in or out.
        if not Session.objects.filter(pk=self.session_key).update(expire_date=end):
            return False
        # `delete_idle_guests` reads `last_login`.
        User.objects.filter(pk=self[SESSION_KEY], is_guest=True).update(last_login=now)
        return True


def get_user(request: Any) -> Any:
    """As Django's, but someone who is signed in was read with their session."""
    session = request.session
    user = session.user if SESSION_KEY in session else None
    if not (user and user.is_active and is_valid(session, user)):
        return auth.get_user(request)
    if request.method not in ("GET", "HEAD"):
        # It may add a notice or a seat, so its facts are read again if they are asked for.
        ON_EVERY_PAGE.forget(user)
    return user


def is_valid(session: Any, user: User) -> bool:
    """Whether a session's contents sign this user in, with the password that they have now."""
    return (
        session.get(SESSION_KEY) == str(user.pk)
        and session.get(BACKEND_SESSION_KEY) in settings.AUTHENTICATION_BACKENDS
        and constant_time_compare(session.get(HASH_SESSION_KEY, ""), user.get_session_auth_hash())
    )


class RenewalMiddleware(MiddlewareMixin):
    """Goes just inside Django's own, which renews a session only when its contents change."""

    def process_response(self, request: Any, response: HttpResponse) -> HttpResponse:
        session = request.session
        # Reading a session that the view had no need of would cost a query.
        if session.accessed and not session.modified and response.status_code < 500:
            # The answer stands if the database has just gone: the next request will renew.
            with suppress(DatabaseError):
                if SESSION_KEY in session and session.renew():
                    _send_cookie(response, session)
                    device = Device.objects.filter(session=session.session_key)
                    device.update(agent=Device.agent_of(request))
                elif SESSION_KEY in session:
                    _drop_unchanged_csrf_cookie(request, response)
        return response


def resign_all() -> int:
    """Sign with the current key every session that a fallback key signed. Returns how many."""
    store, signed, after = SessionStore(), 0, ""
    rows = Session.objects.filter(expire_date__gt=timezone.now()).order_by("pk")
    while batch := list(rows.filter(pk__gt=after)[:SIGNED_AT_ONCE]):
        after = batch[-1].pk
        with transaction.atomic():
            for row in batch:
                old = row.session_data
                if not store.has_current_key(old) and (data := store.decode(old)):
                    unchanged = Session.objects.filter(pk=row.pk, session_data=old)
                    signed += unchanged.update(session_data=store.encode(data))
    return signed


@compiled_once
def _users_with_session(key: str) -> QuerySet[Any]:
    return User.objects.filter(devices__session=key).annotate(
        session_data=F("devices__session__session_data"),
        expire_date=F("devices__session__expire_date"),
        **ON_EVERY_PAGE.annotations(),
    )


def _drop_unchanged_csrf_cookie(request: Any, response: HttpResponse) -> None:
    """Django renews it with every page that has a form, for 150 bytes. Once a day is enough."""
    name = settings.CSRF_COOKIE_NAME
    if name in response.cookies and response.cookies[name].value == request.COOKIES.get(name):
        del response.cookies[name]


def _send_cookie(response: HttpResponse, session: SessionStore) -> None:
    response.set_cookie(
        settings.SESSION_COOKIE_NAME,
        session.session_key or "",
        max_age=session.get_expiry_age(),
        domain=settings.SESSION_COOKIE_DOMAIN,
        path=settings.SESSION_COOKIE_PATH,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=settings.SESSION_COOKIE_HTTPONLY,
        samesite=settings.SESSION_COOKIE_SAMESITE,
    )
