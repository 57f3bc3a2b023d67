"""What this app holds about a person, for their data download."""

from __future__ import annotations

from typing import Any

from django.db.models import Q

from accounts.models import User
from lounge.hall.models import Challenge, Follow, Invitation, Preferences, Seeker


def data_for(user: User) -> dict[str, Any]:
    theirs = Q(sender=user) | Q(recipient=user)
    invitations = Invitation.objects.filter(theirs).select_related("sender", "recipient", "table")
    challenges = Challenge.objects.filter(theirs).select_related("sender", "recipient")
    follows = Follow.objects.filter(user=user).select_related("followed")
    chosen = "preset__name", "seats", "level", "head_to_head", "unrated", "takes_challenges"
    waiting = "since", "head_to_head", "rated", "network"
    return {
        "preferences": Preferences.objects.filter(user=user).values(*chosen).first(),
        "following": [follow.followed.name for follow in follows.order_by("pk")],
        "invitations": [_asking(one, place=one.place) for one in invitations.order_by("pk")],
        "challenges": [_asking(one, rated=one.rated) for one in challenges.order_by("pk")],
        "quick_match": Seeker.objects.filter(user=user).values(*waiting).first(),
    }


def _asking(one: Invitation | Challenge, **details: object) -> dict[str, object]:
    return {"from": one.sender.name, "to": one.recipient.name, "at": one.sent_at, **details}
