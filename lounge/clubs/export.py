"""What this app holds about a person, for their data download."""

from typing import Any

from accounts.models import User
from lounge.clubs.models import ClubGame, Membership, Placing, Total
from lounge.lib.batches import in_batches


def data_for(user: User) -> dict[str, Any]:
    """A club's code is left out, since someone who was removed must not learn its new link."""
    return {
        "clubs": in_batches(
            Membership.objects.filter(user=user), "status", "role", "joined_at", name="club__name"
        ),
        "months": in_batches(
            Total.objects.filter(person__user=user),
            *("month", "games", "wins", "champion"),
            sixths_of_a_point="sixths",
            name="club__name",
        ),
        "games": in_batches(
            Placing.objects.filter(total__person__user=user),
            "place",
            sixths_of_a_point="sixths",
            name="game__club__name",
            ended_at="game__game__ended_at",
            struck_for="game__struck_for",
        ),
        "games_struck": in_batches(
            ClubGame.objects.filter(struck_by__user=user), "month", "struck_for", name="club__name"
        ),
    }
