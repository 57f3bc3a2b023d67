"""What this app holds about a person, for their data download."""

from typing import Any

from accounts.models import User
from lounge.hall import asking
from lounge.hall.models import Follow, Preferences, Seeker


def data_for(user: User) -> dict[str, Any]:
    follows = Follow.objects.filter(user=user).select_related("followed")
    chosen = "preset__name", "seats", "level", "head_to_head", "unrated", "takes_challenges"
    waiting = "since", "head_to_head", "rated", "network"
    return {
        "preferences": Preferences.objects.filter(user=user).values(*chosen).first(),
        "following": [follow.followed.name for follow in follows.order_by("pk")],
        **asking.data_for(user),
        "quick_match": Seeker.objects.filter(user=user).values(*waiting).first(),
    }
