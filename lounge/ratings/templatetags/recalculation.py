from typing import Any

from django import template

from lounge.ratings import recalculating

register = template.Library()


@register.inclusion_tag("admin/ratings/progress.html")
def recalculation_progress() -> dict[str, Any]:
    return {"progress": recalculating.progress()}
