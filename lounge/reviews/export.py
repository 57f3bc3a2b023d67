"""What this app holds about a person, for their data download."""

from typing import Any

from accounts.models import User
from lounge.lib.batches import in_batches
from lounge.reviews.models import Score


def data_for(user: User) -> dict[str, Any]:
    scores = Score.objects.filter(player__user=user)
    return {"scores": in_batches(scores, "choices", score="value", game="player__game__key")}
