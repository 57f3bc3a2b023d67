"""What this app holds about a person, for their data download."""

from typing import Any

from accounts.models import User
from lounge.lib.batches import in_batches
from lounge.solo.models import Choices, Climb, DailyGame


def data_for(user: User) -> dict[str, Any]:
    climbs = Climb.objects.filter(user=user)
    choices = Choices.objects.filter(user=user).select_related("cloth").first() or Choices()
    return {
        "ladder": in_batches(climbs, "won", "unaided", "feat", stage="stop", game="game__key"),
        "daily": in_batches(DailyGame.objects.filter(user=user), day="deal", game="game__key"),
        "declined_lesson": choices.declined_lesson,
        "cloth": choices.cloth and choices.cloth.name,
    }
