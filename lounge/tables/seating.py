"""Who sits where, and under what rules, between deals."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from lounge.tables import hooks
from lounge.tables.errors import RefusedError, SeatedElsewhereError
from lounge.tables.fairness import NO_CUT, Cut
from lounge.tables.models import RulePreset, Seat, Table
from lounge.tables.models.tables import tell_of_change
from whot import Rules, RulesError

IDLE_TABLE = timedelta(minutes=30)
SEAT_KEPT_AFTER_GAME = timedelta(minutes=3)

CLOSED = "This table has closed"
FULL = "This table is full, but you can watch"

_FIELDS = [field.attname for field in Table._meta.concrete_fields]


@contextmanager
def changing(table: Table) -> Iterator[Table]:
    """The table as it stands now, locked. It is saved, and its viewers told, on the way out."""
    with transaction.atomic():
        # Joining the game here would miss one that was dealt while we waited for the lock.
        current = Table.objects.select_for_update(no_key=True).get(pk=table.pk)
        before = {name: getattr(current, name) for name in _FIELDS}
        yield current
        changes = {name: now for name in _FIELDS if (now := getattr(current, name)) != before[name]}
        changes |= {"version": F("version") + 1, "active_at": timezone.now()}
        Table.objects.filter(pk=table.pk).update(**changes)
        tell_of_change({current.code: current.kind})


def open_table(host: User, preset: RulePreset, size: int, **fields: Any) -> Table:
    """A new table with its host seated. Raises SeatedElsewhereError if they have a live seat."""
    with transaction.atomic():
        table = Table.objects.create(preset=preset, size=size, **fields)
        _check_size(table.rules, size)
        return sit(table, host)


def sit(table: Table, user: User, cut: Cut = NO_CUT) -> Table:
    """Take a seat, or keep one, for the next deal."""
    old = Seat.objects.filter(user=user).exclude(table=table).select_related("table").first()
    if old and not Seat.objects.live().filter(pk=old.pk).exists():
        stand(old.table, user)
    with changing(table) as table:
        check_welcome(table, user)
        seat = table.seats.filter(user=user).first() or _new_seat(table, user)
        if seat.ready or not table.in_play:
            opt_in(table, seat, cut)
    return table


def opt_in(table: Table, seat: Seat, cut: Cut) -> None:
    """Put a seat down for the next deal, at a table that is `changing`."""
    if not seat.ready:
        seat.ready, seat.sat_at = True, timezone.now()
    seat.cut = seat.cut or cut.against(table.next_secret)
    seat.save(update_fields=["ready", "sat_at", "cut"])
    if table.host_id in (None, seat.user_id) or table.keeper_id == seat.user_id:
        table.host_id, table.host_active_at = seat.user_id, timezone.now()


def check_welcome(table: Table, user: User) -> None:
    if table.closed_at:
        raise RefusedError(CLOSED)
    for usher in hooks.ushers:
        if reason := usher(table, user):
            raise RefusedError(reason)


def add_cut(table: Table, user: User, cut: Cut) -> None:
    """Add a seated person's cut to the next deal. Their first one stands."""
    with changing(table) as table:
        table.seats.filter(user=user, ready=True, cut="").update(cut=cut.against(table.next_secret))


def stand(table: Table, user: User) -> None:
    """Give up a seat. Use `actions.leave` for someone who may be in a game."""
    with changing(table) as table:
        if table.seats.filter(user=user).delete()[0]:
            settle(table)
            if table.host_id is None and not table.standing:
                table.closed_at = timezone.now()


def remove(table: Table, host: User, number: int) -> None:
    with changing(table) as table:
        if table.host_id != host.pk:
            raise RefusedError("Only the host can remove a player")
        seat = table.seats.filter(number=number).exclude(user=host).first()
        if seat is None:
            raise RefusedError("There is nobody to remove from that seat")
        if table.in_play and not seat.ready:
            raise RefusedError("Nobody can be removed once the cards are dealt")
        table.barred.add(seat.user_id)
        table.host_active_at = timezone.now()
        seat.delete()


def set_rules(
    table: Table, user: User, preset: RulePreset, rules: Rules, size: int, house_level: str
) -> None:
    with changing(table) as table:
        if table.closed_at:
            raise RefusedError(CLOSED)
        if not table.lets_set_rules(user.pk):
            raise RefusedError("You cannot change the rules at this table")
        if table.in_play:
            raise RefusedError("The rules cannot change once the cards are dealt")
        _check_size(rules, size)
        resize(table, size)
        table.preset, table.house_rules = preset, rules.changes_from(preset.rules)
        table.house_level = house_level
        table.rules_changed_at = table.host_active_at = timezone.now()
        table.deal_at = None


def resize(table: Table, size: int) -> None:
    """Change the number of seats at a table that is `changing`, moving people up if need be."""
    seats = list(table.seats.all())
    if len(seats) > size:
        raise RefusedError(f"{len(seats)} people are seated, so {size} seats are too few")
    free = (number for number in range(size) if number not in {seat.number for seat in seats})
    for seat in seats:
        if seat.number >= size:
            seat.number = next(free)
            seat.save()
    table.size = size


def clear(table: Table, notice: str, *, close: bool) -> None:
    """Send everyone away from a table that is `changing`."""
    table.seats.all().delete()
    table.notice = notice
    if close:
        table.closed_at = table.closed_at or timezone.now()
    settle(table)


def tidy() -> None:
    """Free the seats of people who did not play again, and close the tables that nobody uses."""
    now = timezone.now()
    resting = Table.objects.open().between_games()
    lingering = resting.filter(seats__ready=False, game__ended_at__lt=now - SEAT_KEPT_AFTER_GAME)
    for table in lingering.distinct():
        with changing(table) as current:
            if current.game_id == table.game_id:
                current.seats.filter(ready=False).delete()
                settle(current)
    idle = resting.filter(active_at__lt=now - IDLE_TABLE)
    for table in idle.exclude(kind=Table.Kind.STANDING, host=None, game=None):
        with changing(table) as current:
            if current.version == table.version:
                notice = "" if current.standing else "Nobody used it for a while."
                clear(current, notice, close=not current.standing)


def _new_seat(table: Table, user: User) -> Seat:
    if user.pk != table.keeper_id and table.barred.filter(pk=user.pk).exists():
        raise RefusedError("The host removed you from this table")
    taken = set(table.seats.values_list("number", flat=True))
    number = next((number for number in range(table.size) if number not in taken), None)
    if number is None:
        raise RefusedError(FULL)
    try:
        with transaction.atomic():
            seat = Seat.objects.create(table=table, user=user, number=number)
    except IntegrityError:
        elsewhere = Seat.objects.select_related("table").filter(user=user).first()
        if elsewhere is None:
            raise
        raise SeatedElsewhereError(elsewhere) from None
    table.notice = ""
    return seat


def settle(table: Table) -> None:
    """After someone has gone: find a host, or leave a standing table as good as new."""
    seated = list(table.seats.order_by("-ready", "sat_at").values_list("user_id", flat=True))
    if table.host_id not in seated:
        table.host_id, table.host_active_at = next(iter(seated), None), timezone.now()
    if seated:
        return
    table.deal_at = None
    if table.standing and not table.in_play:
        table.game = None
        table.barred.clear()
        if table.keeper_id is None:
            table.house_rules, table.house_level = {}, "normal"


def _check_size(rules: Rules, size: int) -> None:
    try:
        rules.check_players(size)
    except RulesError as error:
        raise RefusedError(error.reason.capitalize()) from None
