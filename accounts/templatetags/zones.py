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
    return time_for(reader_of(context), at, style)


def time_for(reader: Any, at: datetime, style: str) -> SafeString:
    guess = "" if zones.known(reader) else format_html(' data-local="{}"', style)
    words = zones.for_reader(at, reader, style)
    return format_html('<time datetime="{}"{}>{}</time>', at.isoformat(), guess, words)


@register.simple_tag
def countdown(at: datetime, later: str = "", soon: str = "") -> SafeString:
    """When something starts. times.js changes `later` to `soon` for the last hour, and counts."""
    later, soon = later or _("Starts on {time}"), soon or _("Starts in {time}")
    before, _blank, after = later.partition("{time}")
    return format_html(
        '<span data-later="{}" data-soon="{}" data-due="{}">'
        '{}<time datetime="{}" data-until>{}</time>{}</span>',
        *(later, soon, _("Starts now")),
        *(before, at.isoformat(), zones.for_reader(at, None), after),
    )


@register.simple_tag
def lounge_city() -> str:
    """For "midnight, Lagos time": the day ends at the same moment for everybody."""
    return zones.city(zones.of(None))
