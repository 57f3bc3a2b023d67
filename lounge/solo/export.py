"""What this app holds about a person, for their data download."""

from typing import Any

from accounts.models import User
from lounge.lib.batches import in_batches
from lounge.solo.models import Attempt, Choices, Climb, Deal


def data_for(user: User) -> dict[str, Any]:
    climbs = Climb.objects.filter(user=user)
    attempts = Attempt.objects.filter(user=user)
    choices = Choices.objects.filter(user=user).select_related("cloth").first() or Choices()
    return {
        "ladder": in_batches(climbs, "won", "unaided", "feat", stage="stop", game="game__key"),
        "daily": in_batches(attempts.exclude(deal__day=None), day="deal__day", game="game__key"),
        "deals_played": in_batches(
            attempts.filter(deal__day=None), deal="deal__code", game="game__key"
        ),
        "deals_sent": in_batches(Deal.objects.filter(sender=user), "code", "closes_at"),
        "deals_received": in_batches(Deal.objects.filter(recipient=user), "code", "closes_at"),
        "declined_lesson": choices.declined_lesson,
        "cloth": choices.cloth and choices.cloth.name,
    }
