"""What this app holds about a person, for their data download."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from accounts.models import User
from lounge.home import coins
from lounge.home.models import Apartment, Visit

ENTRIES_IN_A_BATCH = 250


def data_for(user: User) -> dict[str, Any]:
    apartment = Apartment.objects.filter(owner=user).first()
    visits = Visit.objects.filter(user=user).exclude(apartment__owner=user)
    return {
        "coins": coins.balance(user),
        "ledger": _ledger(user),
        "furniture": [item.name for item in coins.owned(user)],
        "apartment": apartment and _apartment(apartment),
        # Without the links, which are their owners' to give out.
        "visits": [
            {
                "to": visit.apartment.owner.name,
                "status": visit.status,
                "since": visit.since.isoformat(),
            }
            for visit in visits.select_related("apartment__owner")
        ],
    }


def _ledger(user: User) -> Iterator[list[dict[str, Any]]]:
    """In batches, since it grows with every game."""
    entries = coins.ledger(user.pk).values_list(
        "pk", "at", "amount", "reason", "game__key", "furniture__name"
    )
    last = 0
    while batch := list(entries.filter(pk__gt=last)[:ENTRIES_IN_A_BATCH]):
        last = batch[-1][0]
        yield [
            {
                "at": at.isoformat(),
                "coins": amount,
                "reason": reason,
                "game": game,
                "furniture": item,
            }
            for _, at, amount, reason, game, item in batch
        ]


def _apartment(apartment: Apartment) -> dict[str, Any]:
    return {
        "link": apartment.get_absolute_url(),
        "door": apartment.door,
        "table": apartment.furniture and apartment.furniture.name,
        "rules": apartment.table and apartment.table.rules.to_dict(),
    }
