"""Seating people who did not choose their table, as quick match and a night do."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import OuterRef, Subquery
from django.utils import timezone

from accounts.models import User
from lounge.realtime import process
from lounge.realtime.messages import GoTo
from lounge.tables.models import Game, HousePlayer, Player, RulePreset, Seat, Table
from lounge.tables.models.tables import new_secret
from lounge.tables.seating.changes import changing
from lounge.tables.seating.dealing import new_game
from lounge.tables.seating.seats import SeatedElsewhereError, check_size, sit, stand
from lounge.tables.signals import tell_of_change
from whot import Rules


@transaction.atomic
def seat_party(
    people: Sequence[User], preset: RulePreset, *, deal_in: timedelta, **fields: Any
) -> Table:
    """A new table for just these people, which deals by itself.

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


def arrange(people: Sequence[User], preset: RulePreset, *, name: str = "", **options: Any) -> Table:
    """`arrange_all` for one party."""
    return arrange_all([(name, people)], preset, **options)[0]


@transaction.atomic
def arrange_all(
    parties: Sequence[tuple[str, Sequence[User]]],
    preset: RulePreset,
    *,
    house: Sequence[HousePlayer] = (),
    rules: Rules | None = None,
    secret: str = "",
    terms: dict[str, Any] | None = None,
    **fields: Any,
) -> list[Table]:
    """A named table for each party's one game, dealt at once to them and then to `house`.

    `rules` stand in place of the preset's, and a `secret` gives everyone the same deal. `terms` are
    fields of the games, and `fields` of the tables. It raises as `seat_party` does.
    """
    rules = rules or preset.rules
    fields |= {"house_rules": rules.changes_from(preset.rules), "rules_locked": True}
    for _, people in parties:
        check_size(rules, len(people) + len(house))
    tables = Table.objects.bulk_create(
        Table(
            kind=Table.Kind.ARRANGED,
            name=name,
            preset=preset,
            size=len(people) + len(house),
            **fields,
        )
        for name, people in parties
    )
    seats, games, players = [], [], []
    for table, (_, people) in zip(tables, parties, strict=True):
        by_seat = dict(enumerate(people))
        seats += [Seat(table=table, user=by_seat[n], number=n, ready=False) for n in by_seat]
        deal = {"first_step": 1, "secret": secret or new_secret(), "prepared": bool(secret)}
        game, dealt_in = new_game(table, by_seat, house, **deal | (terms or {}))
        games.append(game)
        players += dealt_in
    _take(seats)
    Game.objects.bulk_create(games)
    Player.objects.bulk_create(players)
    own_game = Subquery(Game.objects.filter(table=OuterRef("pk")).values("pk"))
    Table.objects.filter(pk__in=[table.pk for table in tables]).update(game=own_game)
    for table, game in zip(tables, games, strict=True):
        table.game = game
    tell_of_change({table.code: False for table in tables})
    return tables


def _take(seats: Sequence[Seat]) -> None:
    """As `send_to` for each, in a few queries: a night seats hundreds at once."""
    new_tables = {seat.user_id: seat.table for seat in seats}
    held = Seat.objects.filter(user__in=new_tables).select_related("table", "user")
    if busy := held.live().first():
        raise SeatedElsewhereError(busy)
    for seat in held:
        if not seat.table.arranged:
            stand(seat.table, seat.user)
        _follow(seat.user, seat.table, new_tables[seat.user_id])
    # Nobody is waiting on a seat at a table whose one game is over.
    held.filter(table__kind=Table.Kind.ARRANGED, table__game__ended_at__isnull=False).delete()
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
