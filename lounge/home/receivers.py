"""Keeping coins and apartments in step with accounts and tables."""

from collections.abc import Iterator
from typing import Any

from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from accounts import notices
from accounts.models import User
from accounts.signals import guest_merged
from lounge.champions import wins
from lounge.champions.models import Win
from lounge.hall.invitations import invitation_accepted
from lounge.hall.models import Request
from lounge.home import apartments, coins, door, furnishing, wall
from lounge.home.models import Apartment, HomeTable
from lounge.tables import signals
from lounge.tables.models import Game, Table
from lounge.tables.notices import OwnerGone
from lounge.tables.values.extras import ResultNote


@receiver(signals.game_ended)
def pay_players(game: Game, **_: Any) -> None:
    coins.pay_for(game)


@receiver(signals.notes_wanted)
def say_what_was_paid(game: Game, **_: Any) -> Iterator[ResultNote]:
    return coins.notes(game)


@receiver(wins.win_voided)
def correct_coins(win: Win, **_: Any) -> None:
    # A win that was voided before its game was paid for earns its coins when it is put back.
    coins.pay_for(win.game)
    coins.correct(win.user_id, Game.objects.filter(pk=win.game_id))


@receiver(signals.tables_changed)
def follow_tables(kind: str, codes: list[str], **_: Any) -> None:
    if kind != HomeTable.KIND:
        return
    homes = HomeTable.objects.filter(table__code__in=codes)
    for home in homes.select_related("apartment", "table__game"):
        if home.apartment:
            apartments.notify(home.apartment)
        if apartment := home.stands_in:
            door.disconnect_finishers(apartment)
        else:
            furnishing.close_if_done(home.table)


@receiver(invitation_accepted)
def let_in_the_invited(invitation: Request, **_: Any) -> None:
    door.let_in_invited(invitation)


@receiver(post_save, sender=User)
def follow_member(instance: User, raw: bool, **_: Any) -> None:
    if raw or instance.is_guest:
        return
    coins.welcome(instance)
    name = furnishing.table_name(instance)
    Table.objects.filter(home__apartment__owner=instance).exclude(name=name).touch(name=name)


@receiver(guest_merged)
def move_coins_and_visits(guest: User, member: User, **_: Any) -> None:
    coins.merge_guest(guest, member)
    door.merge(guest, member)


@receiver(guest_merged)
def count_walls_again(guest: User, member: User, **_: Any) -> None:
    wall.forget_where_played(member, since=guest.date_joined)


@receiver(pre_delete, sender=Apartment)
def move_out(instance: Apartment, **_: Any) -> None:
    """The tables stay for the sake of other people's games, but without the owner's name."""
    if instance.table:
        waiting = instance.table.seats.filter(ready=True).exclude(user=instance.owner_id)
        notices.tell_all(waiting.values_list("user", flat=True), OwnerGone(instance.table))
        furnishing.retire(instance.table)
    Table.objects.filter(home__apartment=instance).touch(name="")
    apartments.notify(instance)
