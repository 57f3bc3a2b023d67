"""A link that makes the first staff account, for an operator who has only just installed."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from lounge.desk.models import StaffLink

LASTS = timedelta(days=1)


def is_needed() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def new_path() -> str:
    """Any earlier link stops working."""
    token = secrets.token_hex(16)
    values = {"digest": _digest(token), "expires_at": timezone.now() + LASTS}
    StaffLink.objects.update_or_create(pk=1, defaults=values)
    return reverse("desk:first_staff", args=[token])


def works(token: str) -> bool:
    return is_needed() and _matching(token).exists()


@transaction.atomic
def use(token: str, member: User) -> bool:
    """Save the member as a superuser. Of two who use the link at once, only one deletes its row."""
    if was_unused := bool(_matching(token).delete()[0]):
        member.is_staff = member.is_superuser = True
        member.save()
    return was_unused


def _matching(token: str) -> QuerySet[StaffLink]:
    return StaffLink.objects.filter(digest=_digest(token), expires_at__gt=timezone.now())


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()
