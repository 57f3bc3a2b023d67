"""Keeping nights in step with their games and their players' accounts."""

from typing import Any

from django.db.models import OuterRef, QuerySet
from django.db.models.signals import post_delete, pre_delete
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import commitments_wanted, guest_merged, guest_renaming
from lounge.lib import locks
from lounge.nights import attendance, merging, progress, reminders, telling
from lounge.nights.changes import changing
from lounge.nights.kinds import NightTable
from lounge.nights.models import Entrant, Night
from lounge.nights.notices import OrganiserGone
from lounge.tables import signals
from lounge.tables.kinds import kind_of
from lounge.tables.models import Game


@receiver(signals.game_ended)
def score_table(game: Game, **_: Any) -> None:
    if not isinstance(kind_of(game.table), NightTable):
        return
    if night := Night.objects.filter(round_games__game=game, round_games__scored=False).first():
        with changing(night) as night:
            progress.close_round_if_played(night)


@receiver(post_delete, sender=Night)
def withdraw_reminders(instance: Night, **_: Any) -> None:
    reminders.withdraw(instance)


@receiver(pre_delete, sender=User)
def wait_for_deals(instance: User, **_: Any) -> None:
    """A round that is being dealt has read its players, and must find them all still there."""
    locks.lock(Night.objects.unfinished().filter(entrants__user=instance))


@receiver(pre_delete, sender=User)
def tell_that_organiser_has_gone(instance: User, **_: Any) -> None:
    for night in Night.objects.unfinished().filter(organiser=instance):
        telling.everyone(night, OrganiserGone(night), but=instance)


@receiver(guest_renaming)
def keep_names_apart(guest: User, name: str, **_: Any) -> None:
    for night in locks.lock(Night.objects.unfinished().filter(entrants__user=guest)):
        if attendance.listed(night).filter(user=guest).exists():
            attendance.check_name(night, name, guest)


@receiver(commitments_wanted)
def keep_entrants(user: OuterRef, **_: Any) -> list[QuerySet[Any]]:
    return [Entrant.objects.filter(user=user, status=Entrant.Status.IN, night__ended_at=None)]


@receiver(guest_merged)
def move_entries(guest: User, member: User, **_: Any) -> None:
    for entrant in Entrant.objects.filter(user=guest).select_related("night").order_by("night"):
        with changing(entrant.night) as night:
            if attendance.present(night).filter(user=guest).exists():
                attendance.check_in(night, member)
            if own := night.entrants.filter(user=member).first():
                merging.merge(night, night.entrants.get(pk=entrant.pk), own)
            else:
                night.entrants.filter(pk=entrant.pk).update(user=member)
