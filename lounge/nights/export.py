"""What this app holds about a person, for their data download."""

from typing import Any

from accounts.models import User
from lounge.lib.batches import in_batches
from lounge.nights.models import Entrant, Night, Score


def data_for(user: User) -> dict[str, Any]:
    return {
        "organised": in_batches(
            Night.objects.filter(organiser=user), "code", "name", "starts_at", "phase", "made_at"
        ),
        "joined": in_batches(
            Entrant.objects.filter(user=user),
            *("status", "had_left", "joined_at", "place"),
            code="night__code",
            name="night__name",
        ),
        "scores": in_batches(
            Score.objects.filter(entrant__user=user),
            *("place", "won", "left_in_hand"),
            sixths_of_a_point="sixths",
            code="round_game__night__code",
            round="round_game__round",
        ),
    }
