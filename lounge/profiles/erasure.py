"""Deleting an account. Each app's own rows go by cascade; other people's games stay."""

from django.db import transaction

from accounts.models import User
from lounge.lib import locks
from lounge.tables import actions
from lounge.tables.models import Player, Seat, Table


@locks.retrying_on_lock_timeout
def erase(user: User) -> None:
    """Call this outside any transaction, since it first hands their cards to the house."""
    actions.leave(user)
    with transaction.atomic():
        locks.lock_exclusively(User.objects.filter(pk=user.pk))
        if Seat.objects.filter(user=user).exists():
            raise locks.ConflictError("they were seated just after they left")
        # Live tables hold names in memory until they are told to read them again.
        shown = Player.objects.filter(user=user).values("game")
        Table.objects.filter(game__in=shown).touch()
        User.objects.filter(pk=user.pk).delete()
