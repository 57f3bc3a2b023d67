"""Taking seats and giving them up."""

from __future__ import annotations

from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts import notices
from accounts.models import User
from lounge.lib.errors import RefusedError
from lounge.rulesets import refusals
from lounge.tables import signals
from lounge.tables.kinds import kind_of
from lounge.tables.models import RulePreset, Seat, Table
from lounge.tables.notices import Removed, RulesChanged
from lounge.tables.seating.changes import changing, check_rules_shown, rules_read_at
from lounge.tables.seating.fairness import NO_CUT, Cut
from whot import Rules, RulesError

CLOSED = gettext_lazy("This table has closed")
OPTED_IN = ["ready", "sat_at", "cut"]
FULL = gettext_lazy("This table is full, but you can watch")


class SeatedElsewhereError(RefusedError):
    """A user has one seat at a time."""

    def __init__(self, seat: Seat) -> None:
        super().__init__(_("You already have a seat at another table"))
        self.seat = seat


def open_table(host: User, preset: RulePreset, size: int, **fields: Any) -> Table:
    """A new table with its host seated. Raises SeatedElsewhereError if they have a live seat."""
    with transaction.atomic():
        table = Table.objects.create(preset=preset, size=size, **fields)
        check_size(table.rules, size)
        return sit(table, host)


def sit(table: Table, user: User, cut: Cut = NO_CUT, rules_shown: str = "") -> Table:
    """Take a seat, or keep one, for the next deal."""
    old = Seat.objects.filter(user=user).exclude(table=table).select_related("table").first()
    if old and not Seat.objects.live().filter(pk=old.pk).exists():
        stand(old.table, user)
    with changing(table) as table:
        check_may_sit(table, user)
        check_rules_shown(table, rules_shown)
        seat = table.seats.filter(user=user).first() or _new_seat(table, user)
        if seat.ready or not table.in_play:
            opt_in(table, seat, cut)
    return table


def opt_in(table: Table, seat: Seat, cut: Cut, *, save: bool = True) -> None:
    """Mark a seat as ready for the next deal. Call it inside `changing`."""
    if not seat.ready:
        seat.ready, seat.sat_at = True, timezone.now()
    seat.cut = seat.cut or cut.against(table.next_secret)
    if save:
        seat.save(update_fields=OPTED_IN)
    if kind_of(table).has_host and (
        table.host_id in (None, seat.user_id) or table.owner_id == seat.user_id
    ):
        table.host_id, table.host_active_at = seat.user_id, timezone.now()


def check_may_sit(table: Table, user: User, is_barred: bool | None = None) -> None:
    if table.closed_at:
        raise RefusedError(CLOSED)
    if is_barred is None:
        is_barred = table.barred.filter(pk=user.pk).exists()
    if is_barred and user.pk != table.owner_id:
        raise RefusedError(_("The host removed you from this table"))
    kind_of(table).check_seat(user)


def add_cut(table: Table, user: User, cut: Cut) -> None:
    """Add a seated person's cut to the next deal, unless they have already made one."""
    with changing(table) as table:
        table.seats.filter(user=user, ready=True, cut="").update(cut=cut.against(table.next_secret))


def stand(table: Table, user: User) -> None:
    """Give up a seat. Use `actions.leave` for someone who may be in a game."""
    with changing(table) as table:
        free(table, table.seats.filter(user=user))
        notices.withdraw(user.pk, RulesChanged)
        if table.host_id is None and not (kind_of(table).stays_open or table.seats.exists()):
            table.closed_at = table.closed_at or timezone.now()


def free(table: Table, seats: QuerySet[Seat]) -> None:
    """Free seats, inside `changing`. If everyone left is now ready, schedule the deal."""
    were_deciding = seats.filter(ready=False).exists()
    if not seats.delete()[0]:
        return
    after_leaving(table)
    ready = list(table.seats.values_list("ready", flat=True))
    # One person alone may want to wait for company, and can start whenever they like.
    if were_deciding and not table.in_play and len(ready) > 1 and all(ready):
        table.deal_at = max(timezone.now(), rules_read_at(table))


def resize(table: Table, size: int, seats: list[Seat] | None = None) -> None:
    """Change the number of seats, inside `changing`. People in removed seats move to free ones."""
    seats = seats or list(table.seats.all())
    if len(seats) > size:
        text = ngettext(
            "%(count)s person is seated, so %(seats)s seats are too few",
            "%(count)s people are seated, so %(seats)s seats are too few",
            len(seats),
        )
        raise RefusedError(text % {"count": len(seats), "seats": size})
    free = (number for number in range(size) if number not in {seat.number for seat in seats})
    for seat in seats:
        if seat.number >= size:
            seat.number = next(free)
            seat.save()
    table.size = size


def clear(table: Table, why: str, *, close: bool) -> None:
    """Free every seat, inside `changing`. `why` is a `Table.Cleared`, or empty."""
    table.seats.all().delete()
    table.why_cleared = why
    if close:
        table.closed_at = table.closed_at or timezone.now()
    after_leaving(table)


def _new_seat(table: Table, user: User) -> Seat:
    taken = set(table.seats.values_list("number", flat=True))
    number = next((number for number in range(table.size) if number not in taken), None)
    if number is None:
        raise RefusedError(FULL)
    signals.seat_wanted.send(Table, table=table, user=user)
    try:
        with transaction.atomic():
            seat = Seat.objects.create(table=table, user=user, number=number)
    except IntegrityError:
        elsewhere = Seat.objects.select_related("table").filter(user=user).first()
        if elsewhere is None:
            raise
        raise SeatedElsewhereError(elsewhere) from None
    table.why_cleared = ""
    notices.withdraw(user.pk, Removed, table)
    return seat


def after_leaving(table: Table) -> None:
    """After someone has gone: find a host, or reset an empty table that stays open."""
    seated = list(table.seats.order_by("-ready", "sat_at").values_list("user_id", flat=True))
    if table.host_id not in seated:
        next_host = next(iter(seated), None) if kind_of(table).has_host else None
        table.host_id, table.host_active_at = next_host, timezone.now()
    if seated:
        return
    table.deal_at = None
    if kind_of(table).stays_open and not table.in_play:
        table.game = None
        table.barred.clear()
        table.touched = table.version + 1
        if table.owner_id is None:
            table.house_rules, table.house_level, table.local_words = {}, "normal", False


def check_size(rules: Rules, size: int) -> None:
    try:
        rules.check_players(size)
    except RulesError as error:
        raise RefusedError(capfirst(refusals.words(error))) from None
