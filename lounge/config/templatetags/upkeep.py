from typing import Any

from django import template

from lounge.server import checks
from lounge.server.backups import rotation

register = template.Library()


@register.inclusion_tag("admin/upkeep.html", takes_context=True)
def upkeep(context: template.Context) -> dict[str, Any]:
    return {"user": context["user"], "problems": checks.problems(), "backups": rotation.kept()}
