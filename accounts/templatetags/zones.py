from datetime import datetime

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts import zones

register = template.Library()


@register.simple_tag(takes_context=True)
def when(context: template.Context, at: datetime, style: str = "moment") -> SafeString:
    """A time in the reader's zone. A region has no request, and so no reader.

    With no zone to go by it names the lounge's, and times.js rewrites it if the page loads that.
    """
    reader = getattr(context.get("request"), "user", None)
    guess = "" if zones.known(reader) else format_html(' data-local="{}"', style)
    words = zones.for_reader(at, reader, style)
    return format_html('<time datetime="{}"{}>{}</time>', at.isoformat(), guess, words)
