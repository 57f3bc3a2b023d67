"""Links that work once, such as to move to another browser or to set a password."""

import secrets
from datetime import timedelta
from typing import Any

from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import Link, User
from lounge.lib import codes


def new_token() -> str:
    return secrets.token_hex(16)


def make(user: User | None, purpose: str, lasts: timedelta, token: str = "", **details: Any) -> str:
    """Returns the link's path, which cannot be found again from what is stored."""
    token = token or new_token()
    details |= {"digest": codes.digest(token), "expires_at": timezone.now() + lasts}
    Link.objects.create(user=user, purpose=purpose, **details)
    return path_of(token)


def path_of(token: str, next_page: str = "/") -> str:
    query = None if next_page == "/" else {"next": next_page}
    return reverse("accounts:link", args=[token], query=query)


def find(token: str) -> Link | None:
    """A mailed link lasts only while its address is the account's."""
    live = Link.objects.filter(
        Q(email="")
        | Q(purpose=Link.Purpose.RESET, email=F("user__email"))
        | Q(purpose=Link.Purpose.EMAIL, email=F("user__new_email")),
        expires_at__gt=timezone.now(),
    )
    return live.filter(digest=codes.digest(token)).select_related("user").first()


def spend(link: Link) -> bool:
    """Of any number of callers, only the first is given True."""
    return bool(Link.objects.filter(pk=link.pk).delete()[0])


def delete_expired() -> None:
    Link.objects.filter(expires_at__lte=timezone.now()).delete()
