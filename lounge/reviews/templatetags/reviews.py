from typing import Any

from django import template

from accounts.models import User
from lounge.reviews import history

register = template.Library()


@register.inclusion_tag("reviews/scores.html", takes_context=True)
def review_scores(context: template.RequestContext, player: User) -> dict[str, Any]:
    """A profile's section on how well its player chooses."""
    return {
        "history": history.history(context.request, player.pk),
        "smoothed_over": history.SMOOTHED_OVER,
        "path": context.request.path,
    }
