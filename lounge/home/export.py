"""What this app holds about a person, for their data download."""

from __future__ import annotations

from typing import Any

from accounts.models import User
from lounge.home import coins
from lounge.home.models import Apartment, Visit


def data_for(user: User) -> dict[str, Any]:
    apartment = Apartment.objects.filter(owner=user).first()
    visits = Visit.objects.filter(user=user).exclude(apartment__owner=user)
    return {
        "coins": coins.balance(user),
        "ledger": [
            {
                "at": entry.at.isoformat(),
                "coins": entry.amount,
                "reason": entry.reason,
                "game": entry.game and entry.game.key,
                "furniture": entry.furniture and entry.furniture.name,
            }
            for entry in coins.ledger(user.pk).select_related("game", "furniture")
        ],
        "furniture": [item.name for item in coins.owned(user)],
        "apartment": apartment and _apartment(apartment),
        # Without the links, which are their owners' to give out.
        "visits": [
            {
                "to": visit.apartment.owner.name,
                "standing": visit.standing,
                "since": visit.since.isoformat(),
            }
            for visit in visits.select_related("apartment__owner")
        ],
    }


def _apartment(apartment: Apartment) -> dict[str, Any]:
    return {
        "link": apartment.get_absolute_url(),
        "door": apartment.door,
        "table": apartment.furniture and apartment.furniture.name,
        "rules": apartment.table and apartment.table.rules.to_dict(),
    }
