from typing import Any

from django import template

from lounge.desk import announcements

register = template.Library()


@register.inclusion_tag("desk/regions/announcement.html", takes_context=True)
def announcement(context: template.Context) -> dict[str, Any]:
    request = context.get("request")
    if not (request and (shown := announcements.for_browser(request.COOKIES))):
        return {}
    page = request.get_full_path() if request.method == "GET" else "/"
    return {"key": shown.key, "text": shown.text, "page": page}
