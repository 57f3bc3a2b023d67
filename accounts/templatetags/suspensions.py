from django import template

from accounts import suspensions
from accounts.models import User

register = template.Library()


@register.simple_tag(takes_context=True)
def suspended_user(context: template.Context) -> User | None:
    request = context.get("request")
    return suspensions.suspended_user(request) if request and hasattr(request, "user") else None
