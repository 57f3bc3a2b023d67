from typing import Any

from django import template

from accounts.guests import signed_in
from accounts.models import User
from lounge.hall import blocks

register = template.Library()


@register.inclusion_tag("hall/player_actions.html", takes_context=True)
def player_actions(context: template.Context, player: User) -> dict[str, Any]:
    """ "Play with" and Block, as a form of their own."""
    request = context["request"]
    user = signed_in(request)
    return {
        "player": player,
        "page": request.path,
        "is_own": user == player,
        "blocked": user and user != player and blocks.has_blocked(user.pk, player.pk),
    }
