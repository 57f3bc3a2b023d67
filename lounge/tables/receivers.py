"""Keeping live tables in step with changes made elsewhere."""

from __future__ import annotations

from functools import partial
from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db import transaction
from django.db.models import Q
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.utils import timezone

from accounts import names
from accounts.models import User
from accounts.signals import guest_merged
from lounge.tables import actions, hooks, live, seating
from lounge.tables.models import HousePlayer, Player, RulePreset, Seat, Table
from lounge.tables.models.tables import TableQuerySet

names.reservers.append(lambda: HousePlayer.objects.values_list("name", flat=True))


@receiver(hooks.tables_changed)
def tell_live_tables(codes: list[str], **_: Any) -> None:
    for code in codes:
        live.publish(f"table.{code}", {})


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
    # Django keeps a new password in `_password` until the save is done, for just this purpose.
    if getattr(instance, "_password", None) is not None or not instance.is_active:
        transaction.on_commit(partial(live.drop_sockets, user_id=instance.pk))
    if not instance.is_active:
        transaction.on_commit(lambda: actions.leave(instance), robust=True)


@receiver(post_delete, sender=User)
def drop_deleted_user(instance: User, **_: Any) -> None:
    transaction.on_commit(partial(live.drop_sockets, user_id=instance.pk))


@receiver(user_logged_out)
def drop_signed_out_user(user: User | None, request: Any, **_: Any) -> None:
    if user:
        # Django ends the session only after this signal, and a quick browser would be back by then.
        request.session.flush()
        live.drop_sockets(user_id=user.pk)


@receiver(guest_merged)
def move_seat_and_games(guest: User, member: User, **_: Any) -> None:
    """The seat on this device wins: one that the member holds elsewhere goes to the house."""
    if Seat.objects.live().filter(user=guest).exists():
        if old := Seat.objects.select_related("table").filter(user=member).first():
            _give_up(old, member)
    elif Seat.objects.filter(user=member).exists():
        for seat in Seat.objects.select_related("table").filter(user=guest):
            seating.stand(seat.table, guest)
    _tables_of(guest).touch()
    Seat.objects.filter(user=guest).update(user=member)
    Player.objects.filter(user=guest).update(user=member)
    Table.objects.open().filter(host=guest).update(host=member)


def _give_up(seat: Seat, user: User) -> None:
    table = seat.table
    seating.stand(table, user)
    if table.in_play and not seat.ready:
        transaction.on_commit(
            lambda: live.at_table(table.code, lambda at: at.leave(user.pk, seat.number)),
            robust=True,
        )


def _tables_of(user: User) -> TableQuerySet:
    seated = Seat.objects.filter(user=user).values("table")
    shown = Player.objects.filter(user=user).values("game")
    return Table.objects.open().filter(Q(pk__in=seated) | Q(game__in=shown))
