from django import template
from django.utils.safestring import SafeString, mark_safe

from accounts import avatars

register = template.Library()


@register.simple_tag
def avatar(code: str | None) -> SafeString:
    """An inline SVG face. Any text draws one, and the same text always draws the same."""
    return mark_safe(avatars.draw(str(code or "")))
