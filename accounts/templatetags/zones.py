from datetime import datetime
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts import zones

register = template.Library()


def reader_of(context: template.Context) -> Any:
    return getattr(getattr(context, "request", None), "user", None)


@register.simple_tag(takes_context=True)
def when(context: template.Context, at: datetime, style: str = "moment") -> SafeString:
    """A time in the reader's zone. A region has no request, and so no reader.

    With no zone to go by it names the lounge's, and times.js rewrites it if the page loads that.
    """
    reader = reader_of(context)
    guess = "" if zones.known(reader) else format_html(' data-local="{}"', style)
    words = zones.for_reader(at, reader, style)
    return format_html('<time datetime="{}"{}>{}</time>', at.isoformat(), guess, words)


@register.simple_tag
def countdown(at: datetime) -> SafeString:
    """The end of a sentence such as "Starts on…", which times.js counts down in its last hour."""
    far, blank = _("on %(time)s"), {"time": "{time}"}
    return format_html(
        '<time datetime="{}" data-until data-far="{}" data-near="{}" data-due="{}">{}</time>',
        at.isoformat(),
        far % blank,
        _("in %(time)s") % blank,
        _("now"),
        far % {"time": zones.for_reader(at, None)},
    )


@register.simple_tag
def lounge_city() -> str:
    """For "midnight, Lagos time": the day ends at the same moment for everybody."""
    return zones.city(zones.of(None))
