"""The name that a guest chooses."""

from django.db import transaction

from accounts.models import User
from accounts.signals import guest_renaming
from lounge.lib import locks


def check(guest: User, name: str) -> None:
    """Raise ValidationError if another app refuses it. Call it in the transaction that saves it."""
    locks.lock_one(guest)
    guest_renaming.send(User, guest=guest, name=name)


@transaction.atomic
def change(guest: User, name: str) -> None:
    """Raises as `check` does."""
    check(guest, name)
    guest.nickname = name
    guest.save(update_fields=["nickname"])
