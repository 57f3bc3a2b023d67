"""What this app holds about a person, for their data download."""

from typing import Any

from accounts.models import User
from lounge.home import coins
from lounge.home.models import Apartment, Visit
from lounge.lib.batches import in_batches


def data_for(user: User) -> dict[str, Any]:
    apartment = Apartment.objects.filter(owner=user).first()
    visits = Visit.objects.filter(user=user).exclude(apartment__owner=user)
    return {
        "coins": coins.balance(user),
        "ledger": in_batches(
            coins.ledger(user.pk),
            "at",
            "reason",
            coins="amount",
            game="game__key",
            furniture="furniture__name",
        ),
        "furniture": [item.name for item in coins.owned(user)],
        "apartment": apartment and _apartment(apartment),
        # Without the links, which are their owners' to give out.
        "visits": [
            {"to": visit.apartment.owner.name, "status": visit.status, "since": visit.since}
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
