from typing import Any

from django import template

from lounge.desk import overview

register = template.Library()


@register.inclusion_tag("admin/desk/overview.html", takes_context=True)
def lounge_overview(context: template.Context) -> dict[str, Any]:
    return {
        "perms": context["perms"],
        "now": overview.now(context["user"]),
        "services": overview.services(),
        "history": overview.history(),
    }
