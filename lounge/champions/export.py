"""What this app holds about a person, for their data download."""

from typing import Any

from accounts.models import User
from lounge.champions.models import Introduction, Win, WinCount
from lounge.lib.batches import in_batches


def data_for(user: User) -> dict[str, Any]:
    wins = Win.objects.filter(user=user)
    win_counts = WinCount.objects.filter(user=user)
    matches = Introduction.objects.filter(user=user)
    return {
        "wins": in_batches(wins, "at", "verdict", "void_reason", game="game__key"),
        "boards": in_batches(win_counts, "span", "first_day", "wins"),
        "quick_matches": in_batches(matches, table="table__code", address_digest="network"),
    }
