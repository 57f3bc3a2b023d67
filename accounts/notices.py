"""Telling a person of something that was done to them, whether or not they are here to see it."""

from __future__ import annotations

from datetime import timedelta
from functools import partial

from django.contrib.auth import SESSION_KEY
from django.db import transaction
from django.db.models import F, Q
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

from accounts.models import Notice, NoticeQuerySet, User
from accounts.signals import notices_changed

SUSPENSION = "suspension"
KEPT_ONCE_READ = timedelta(days=90)


def send(
    user: User | int,
    text: str,
    *,
    about: str = "",
    button: str = "",
    action: str = "",
    lasts: timedelta | None = None,
) -> None:
    """A notice that `lasts` only so long is urgent, and is shown before those that can wait."""
    user_id = user if isinstance(user, int) else user.pk
    if about:
        Notice.objects.unread().filter(user=user_id, about=about).delete()
    Notice.objects.create(
        user_id=user_id,
        text=text,
        about=about,
        button=button,
        action=action,
        expires_at=None if lasts is None else timezone.now() + lasts,
    )
    _changed(user_id)


def withdraw(user_id: int, about: str) -> None:
    """Take back an unread notice that is no longer true."""
    if Notice.objects.unread().filter(user=user_id, about=about).delete()[0]:
        _changed(user_id)


def mark_read(notice: Notice) -> None:
    Notice.objects.filter(pk=notice.pk).update(read_at=timezone.now())
    _changed(notice.user_id)


def delete_old() -> None:
    now = timezone.now()
    Notice.objects.filter(Q(read_at__lt=now - KEPT_ONCE_READ) | Q(expires_at__lt=now)).delete()


def waiting_for(request: HttpRequest) -> NoticeQuerySet:
    unread = Notice.objects.unread()
    if request.user.pk:
        return unread.filter(user=request.user.pk)
    # Suspension signs a person out, but their session still says who they were.
    if user_id := request.session.get(SESSION_KEY):
        return unread.filter(user=user_id, about=SUSPENSION)
    return unread.none()


def region(waiting: NoticeQuerySet) -> SafeString:
    """One notice alone, so that several do not fill a phone's screen: the most urgent or oldest."""
    first = waiting.order_by(F("expires_at").asc(nulls_last=True), "pk").first()
    return render_to_string("accounts/regions/notice.html", {"notice": first})


def _changed(user_id: int) -> None:
    transaction.on_commit(partial(notices_changed.send_robust, Notice, user_id=user_id))
