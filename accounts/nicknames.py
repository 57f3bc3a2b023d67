"""The name that a guest chooses."""

from django.db import transaction

from accounts.models import User
from accounts.signals import guest_renaming
from lounge.lib import locks


@transaction.atomic
def change(guest: User, name: str) -> None:
    """Raises ValidationError if another app refuses them the name."""
    locks.lock_one(guest)
    guest_renaming.send(User, guest=guest, name=name)
    guest.nickname = name
    guest.save(update_fields=["nickname"])
