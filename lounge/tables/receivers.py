"""Keeping live tables in step with changes made elsewhere."""

from __future__ import annotations

from copy import copy
from typing import Any

from django.db.models import Q
from django.db.models.signals import post_save, pre_save
from django.dispatch import receiver
from django.utils import timezone

from accounts import notices
from accounts.models import User
from accounts.signals import guest_merged, reserved_names_wanted
from lounge.lib.commits import after_commit
from lounge.realtime import process
from lounge.realtime.messages import Changed
from lounge.tables import actions, live, scores, seating, signals
from lounge.tables.live.messages import Saved
from lounge.tables.models import HousePlayer, Player, RulePreset, Seat, Table
from lounge.tables.models.tables import TableQuerySet, topic_of
from lounge.tables.notices import Removed


@receiver(reserved_names_wanted)
def reserve_house_names(**_: Any) -> list[str]:
    return list(HousePlayer.objects.values_list("name", flat=True))


@receiver(signals.tables_changed)
def tell_live_tables(codes: list[str], version: int | None, **_: Any) -> None:
    for code in codes:
        process.publish(topic_of(code), Saved(version) if version else Changed())


@receiver(pre_save, sender=RulePreset)
def tell_of_edited_preset(instance: RulePreset, raw: bool, **_: Any) -> None:
    if instance.pk and not raw:
        waiting = Table.objects.open().filter(preset=instance, seats__ready=True).distinct()
        for table in waiting.select_related("preset"):
            before, table.preset = copy(table), instance
            seating.tell_of_new_rules(table, before)


@receiver(post_save, sender=RulePreset)
def show_edited_preset(instance: RulePreset, raw: bool, **_: Any) -> None:
    if not raw:
        Table.objects.open().filter(preset=instance).touch(rules_changed_at=timezone.now())


@receiver(post_save, sender=HousePlayer)
def show_renamed_house_player(raw: bool, **_: Any) -> None:
    if not raw:
        Table.objects.open().exclude(game=None).touch()


@receiver(post_save, sender=User)
def follow_account(instance: User, created: bool, raw: bool, update_fields: Any, **_: Any) -> None:
    if created or raw or update_fields == {"last_login"}:
        return
    _tables_of(instance).touch()
    if not instance.is_active:
        after_commit(actions.leave, instance)


@receiver(guest_merged)
def move_seat_and_games(guest: User, member: User, moving: bool = False, **_: Any) -> None:
    """Of two seats in use, the guest's is kept, unless the account is `moving` with its own."""
    in_use = Seat.objects.live()
    if in_use.filter(user=guest).exists() and not (moving and in_use.filter(user=member).exists()):
        if old := Seat.objects.select_related("table").filter(user=member).first():
            _give_up(old, member)
    elif Seat.objects.filter(user=member).exists():
        for seat in Seat.objects.select_related("table").filter(user=guest):
            _give_up(seat, guest)
    _tables_of(guest).touch()
    Seat.objects.filter(user=guest).update(user=member)
    if Player.objects.filter(user=guest).update(user=member):
        scores.forget(Q(user=member) | Q(against=member))
    Table.objects.open().filter(host=guest).update(host=member)
    # Someone removed from a table, as the guest or as the member, stays removed after signing in.
    for table in Table.objects.open().filter(barred=guest).exclude(owner=member):
        table.barred.add(member)
        Table.objects.filter(pk=table.pk).touch()
    for table in Table.objects.filter(barred=member, seats__user=member, seats__ready=True):
        seating.stand(table, member)
        notices.tell(member, Removed(table))


def _give_up(seat: Seat, user: User) -> None:
    table = seat.table
    seating.stand(table, user)
    if table.in_play and not seat.ready:
        after_commit(live.at_table, table.code, lambda at: at.leave(user.pk, seat.number))


def _tables_of(user: User) -> TableQuerySet:
    seated = Seat.objects.filter(user=user).values("table")
    shown = Player.objects.filter(user=user).values("game")
    return Table.objects.open().filter(Q(pk__in=seated) | Q(game__in=shown))
