"""Seating people who did not choose their table, as quick match and a night do."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.models import User
from lounge.realtime import process
from lounge.realtime.messages import GoTo
from lounge.tables.models import HousePlayer, RulePreset, Seat, Table
from lounge.tables.models.tables import new_secret
from lounge.tables.seating.changes import changing
from lounge.tables.seating.dealing import deal
from lounge.tables.seating.seats import SeatedElsewhereError, check_size, sit, stand
from whot import Rules


@transaction.atomic
def seat_party(
    people: Sequence[User], preset: RulePreset, *, deal_in: timedelta, **fields: Any
) -> Table:
    """A new table for just these people, which deals by itself. The first of them hosts.

    If any has a live seat elsewhere, it raises SeatedElsewhereError and nobody is moved.
    """
    table = Table.objects.create(preset=preset, size=len(people), **fields)
    for person in people:
        send_to(table, person)
    with changing(table) as table:
        table.deal_at = timezone.now() + deal_in
    return table


def send_to(table: Table, user: User) -> Table:
    """Seat someone here. Any page that they have open at their last table follows them."""
    last = Table.objects.filter(seats__user=user).exclude(pk=table.pk).first()
    table = sit(table, user)
    if last:
        _follow(user, last, table)
    return table


@transaction.atomic
def arrange(
    people: Sequence[User],
    preset: RulePreset,
    *,
    house: Sequence[HousePlayer] = (),
    rules: Rules | None = None,
    secret: str = "",
    terms: dict[str, Any] | None = None,
    **fields: Any,
) -> Table:
    """A table for one game, dealt at once to these people and then these house players.

    `rules` stand in place of the preset's, and a `secret` gives everyone the same deal. `terms` are
    fields of the game, and `fields` of the table. It raises as `seat_party` does.
    """
    size, rules = len(people) + len(house), rules or preset.rules
    check_size(rules, size)
    table = Table.objects.create(
        kind=Table.Kind.ARRANGED,
        preset=preset,
        house_rules=rules.changes_from(preset.rules),
        rules_locked=True,
        size=size,
        next_secret=secret or new_secret(),
        **fields,
    )
    _bring(people, table)
    with changing(table) as table:
        deal(table, house, prepared=bool(secret), **terms or {})
    return table


def _bring(people: Sequence[User], table: Table) -> None:
    """As `send_to` for each, in a few queries: a night seats hundreds at once."""
    held = Seat.objects.filter(user__in=people).select_related("table", "user")
    if busy := held.live().first():
        raise SeatedElsewhereError(busy)
    for seat in held:
        if not seat.table.arranged:
            stand(seat.table, seat.user)
        _follow(seat.user, seat.table, table)
    # Nobody is waiting on a seat at a table whose one game is over.
    held.filter(table__kind=Table.Kind.ARRANGED, table__game__ended_at__isnull=False).delete()
    seats = [Seat(table=table, user=user, number=number) for number, user in enumerate(people)]
    try:
        with transaction.atomic():
            Seat.objects.bulk_create(seats)
    except IntegrityError:
        if busy := held.all().first():
            raise SeatedElsewhereError(busy) from None
        raise


def _follow(user: User, last: Table, table: Table) -> None:
    follow = GoTo(user.pk, table.get_absolute_url())
    transaction.on_commit(partial(process.publish, last.topic, follow), robust=True)
