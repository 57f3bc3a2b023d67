"""What this app holds about a person, for their data download."""

from typing import Any

from accounts.models import User
from lounge.lib.batches import in_batches
from lounge.ratings.models import Entry, Rating


def data_for(user: User) -> dict[str, Any]:
    entries = Entry.objects.filter(user=user)
    facts = ("at", "rank", "conduct", "counts", "void_reason", "change", "mu", "sigma")
    return {
        "rating": Rating.objects.filter(user=user).values("points", "played_at").first(),
        "rated_games": in_batches(entries, *facts, game="game__key"),
    }
