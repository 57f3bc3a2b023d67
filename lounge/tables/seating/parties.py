"""Seating people who did not choose their table, as quick match and a night do."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import OuterRef, Subquery
from django.utils import timezone

from accounts.models import User
from lounge.realtime import process
from lounge.realtime.messages import GoTo
from lounge.tables.kinds import TableKind, kind_of
from lounge.tables.models import Game, HousePlayer, Player, RulePreset, Seat, Table
from lounge.tables.models.tables import new_secret
from lounge.tables.seating.dealing import new_game
from lounge.tables.seating.seats import SeatedElsewhereError, check_size, stand
from lounge.tables.signals import tell_of_change
from whot import Rules

TIME_TO_ARRIVE = timedelta(seconds=5)


def seat_party(
    kind: type[TableKind],
    people: Sequence[User],
    preset: RulePreset,
    *,
    name: str = "",
    **options: Any,
) -> Table:
    """`seat_parties` for one party."""
    return seat_parties(kind, [(name, people)], preset, **options)[0]


@transaction.atomic
def seat_parties(
    kind: type[TableKind],
    parties: Sequence[tuple[str, Sequence[User]]],
    preset: RulePreset,
    *,
    house: Sequence[HousePlayer] = (),
    rules: Rules | None = None,
    secret: str = "",
    terms: dict[str, Any] | None = None,
    **fields: Any,
) -> list[Table]:
    """Make a named table for each party. `rules` replace the preset's; `fields` are the table's.

    A table for one game is dealt at once, to the party and then to `house`. A `secret` gives every
    party the same deal, and `terms` are fields of the games. Any other table deals by itself once
    its people have had time to arrive.

    If anyone has a live seat elsewhere, it raises SeatedElsewhereError and nobody is moved.
    """
    rules = rules or preset.rules
    fields |= {"house_rules": rules.changes_from(preset.rules), "rules_locked": True}
    if not kind.one_game:
        fields["deal_at"] = timezone.now() + TIME_TO_ARRIVE
    for _, people in parties:
        check_size(rules, len(people) + len(house))
    tables = Table.objects.bulk_create(
        Table(kind=kind.key, name=name, preset=preset, size=len(people) + len(house), **fields)
        for name, people in parties
    )
    seated = {
        table: dict(enumerate(people)) for table, (_, people) in zip(tables, parties, strict=True)
    }
    _take(
        [
            Seat(table=table, user=user, number=number, ready=not kind.one_game)
            for table, people in seated.items()
            for number, user in people.items()
        ]
    )
    if kind.one_game:
        _deal(seated, house, secret, terms or {})
    tell_of_change(kind.key, [table.code for table in tables])
    return tables


def _take(seats: Sequence[Seat]) -> None:
    """Move people to these seats in a few queries, because a night seats hundreds at once."""
    new_tables = {seat.user_id: seat.table for seat in seats}
    held = Seat.objects.filter(user__in=new_tables).select_related("table", "user")
    if busy := held.live().first():
        raise SeatedElsewhereError(busy)
    finished = []
    for seat in held:
        if kind_of(seat.table).one_game:
            # No deal is waiting on this seat, so its table need not be locked or told.
            finished.append(seat.pk)
        else:
            stand(seat.table, seat.user)
        # Any page that they have open at their last table follows them.
        follow = GoTo(seat.user_id, new_tables[seat.user_id].get_absolute_url())
        process.publish_on_commit(seat.table.topic, follow)
    Seat.objects.filter(pk__in=finished).delete()
    try:
        with transaction.atomic():
            Seat.objects.bulk_create(seats)
    except IntegrityError:
        if busy := held.all().first():
            raise SeatedElsewhereError(busy) from None
        raise


def _deal(
    seated: dict[Table, dict[int, User]],
    house: Sequence[HousePlayer],
    secret: str,
    terms: dict[str, Any],
) -> None:
    games, players = [], []
    for table, people in seated.items():
        deal = {"first_step": 1, "secret": secret or new_secret(), "prepared": bool(secret)}
        game, dealt_in = new_game(table, people, house, **deal | terms)
        games.append(game)
        players += dealt_in
    Game.objects.bulk_create(games)
    Player.objects.bulk_create(players)
    own_game = Subquery(Game.objects.filter(table=OuterRef("pk")).values("pk"))
    Table.objects.filter(pk__in=[table.pk for table in seated]).update(game=own_game)
    for game in games:
        game.table.game = game
