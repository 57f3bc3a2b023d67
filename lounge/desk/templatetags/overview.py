from typing import Any

from django import template

from lounge.desk import overview
from lounge.nights import listing

register = template.Library()


@register.inclusion_tag("admin/desk/overview.html", takes_context=True)
def lounge_overview(context: template.Context) -> dict[str, Any]:
    return {
        "perms": context["perms"],
        "now": overview.now(context["user"]),
        "nights": listing.tonight(),
        "services": overview.services(),
        "history": overview.history(),
    }
