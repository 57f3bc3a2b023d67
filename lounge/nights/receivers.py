"""Keeping nights in step with their games and their players' accounts."""

from __future__ import annotations

from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import guest_merged
from lounge.lib import locks
from lounge.nights import progress
from lounge.nights.changes import changing
from lounge.nights.models import Entrant, Night
from lounge.tables import signals
from lounge.tables.models import Game


@receiver(signals.game_ended)
def score_table(game: Game, **_: Any) -> None:
    if not game.table.arranged:
        return
    if night := Night.objects.filter(fixtures__game=game, fixtures__scored=False).first():
        with changing(night) as night:
            progress.close_round_if_played(night)


@receiver(pre_delete, sender=User)
def wait_for_deals(instance: User, **_: Any) -> None:
    """A round that is being dealt has read its players, and must find them all still there."""
    locks.lock(Night.objects.unfinished().filter(entrants__user=instance))


@receiver(guest_merged)
def move_entries(guest: User, member: User, **_: Any) -> None:
    for entrant in Entrant.objects.filter(user=guest).select_related("night").order_by("night"):
        with changing(entrant.night) as night:
            if own := night.entrants.filter(user=member).first():
                _fold(entrant, own)
            else:
                night.entrants.filter(pk=entrant.pk).update(user=member)


def _fold(guest: Entrant, member: Entrant) -> None:
    """Nobody scores twice in a round: where both sat, the guest's score stays with nobody."""
    played = list(member.scores.values_list("fixture__round", flat=True))
    guest.scores.exclude(fixture__round__in=played).update(entrant=member)
    if guest.place and not member.place:
        member.place, guest.place = guest.place, None
    # Signing in is no way back to a night that either of the two was removed from.
    if member.status != Entrant.Status.REMOVED and guest.status != Entrant.Status.WITHDRAWN:
        member.status = guest.status
    member.seen_at = max(member.seen_at, guest.seen_at)
    member.save()
    if guest.scores.exists():
        guest.user = None
        guest.save()
    else:
        guest.delete()
