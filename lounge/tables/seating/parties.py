"""Seating people who did not choose their table, as quick match does."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from lounge.realtime import process
from lounge.realtime.messages import GoTo
from lounge.tables.models import RulePreset, Table
from lounge.tables.seating.changes import changing
from lounge.tables.seating.seats import sit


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
        follow = GoTo(user.pk, table.get_absolute_url())
        transaction.on_commit(partial(process.publish, last.topic, follow), robust=True)
    return table
