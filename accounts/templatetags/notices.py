from typing import Any

from django import template

from accounts import notices, suspensions
from accounts.models import User

register = template.Library()


@register.inclusion_tag("accounts/notices.html", takes_context=True)
def unread_notices(context: template.Context) -> dict[str, Any]:
    request = context.get("request")
    if not (request and hasattr(request, "user")):
        return {}
    # A view that has read the notice itself gives it.
    first = context["first_notice"] if "first_notice" in context else notices.first_for(request)
    if not (request.user.pk or first):
        return {}
    page = request.get_full_path() if request.method == "GET" else "/"
    return {"region": notices.region_of(first), "page": page}


@register.simple_tag(takes_context=True)
def suspended_user(context: template.Context) -> User | None:
    request = context.get("request")
    return suspensions.suspended_user(request) if request and hasattr(request, "user") else None
