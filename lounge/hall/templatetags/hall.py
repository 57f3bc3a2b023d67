from typing import Any

from django import template

from accounts.guests import signed_in
from accounts.models import User
from lounge.hall import blocks, challenges, preferences
from lounge.hall.models import Follow

register = template.Library()


@register.inclusion_tag("hall/player_actions.html", takes_context=True)
def player_actions(context: template.Context, player: User) -> dict[str, Any]:
    """Challenge, Follow and Block, as a form of their own."""
    request = context["request"]
    user = signed_in(request)
    shown = {"player": player, "page": request.path, "is_own": user == player}
    if user == player:
        return shown
    return shown | {
        "takes_challenges": preferences.of(player).takes_challenges,
        "terms": user is not None and not (user.is_guest or player.is_guest),
        "theirs": user and challenges.open_one(player, user),
        "blocked": user is not None and blocks.has_blocked(user.pk, player.pk),
        "followed": user is not None and Follow.objects.filter(user=user, followed=player).exists(),
    }
