"""A line chart drawn on the server. It needs no script or stylesheet, and fills any width."""

from collections.abc import Iterable
from datetime import date, datetime, tzinfo
from itertools import count
from math import ceil, floor
from typing import Any

from django import template
from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.translation import gettext as _

from accounts import zones
from accounts.templatetags.zones import reader_of

register = template.Library()

MOST_GAPS = 5
# The plot's own coordinates run from 0 to this, both ways.
SIZE = 1000


@register.inclusion_tag("ratings/chart.html", takes_context=True)
def line_chart(
    context: template.Context,
    points: Iterable[tuple[date | str, float]],
    title: str,
    low: float | None = None,
    high: float | None = None,
) -> dict[str, Any]:
    """Evenly spaced `(label, value)` points, oldest first. The axis includes `low` and `high`."""
    if not (points := list(points)):
        return {}
    values = [value for _name, value in points]
    ticks = _ticks([*values, *(bound for bound in (low, high) if bound is not None)])

    def down(value: float) -> float:
        return (ticks[-1] - value) / (ticks[-1] - ticks[0])

    def written(value: float) -> str:
        return f"{round(value, 1):.10g}"

    drawn = values if len(values) > 1 else values * 2
    zone = zones.of(reader_of(context))
    first, last = _label(points[0][0], zone), _label(points[-1][0], zone)
    return {
        "description": _(
            "%(title)s: from %(start)s (%(first)s) to %(end)s (%(last)s). "
            "Lowest %(lowest)s, highest %(highest)s."
        )
        % {
            "title": title,
            "start": written(values[0]),
            "first": first,
            "end": written(values[-1]),
            "last": last,
            "lowest": written(min(values)),
            "highest": written(max(values)),
        },
        "ticks": [(written(tick), f"{down(tick):.1%}") for tick in ticks],
        "line": " ".join(
            f"{round(SIZE * at / (len(drawn) - 1))},{round(SIZE * down(value))}"
            for at, value in enumerate(drawn)
        ),
        "end": f"{down(values[-1]):.1%}",
        "first": first if first != last else "",
        "last": last,
    }


def _ticks(values: list[float]) -> list[int]:
    """Whole, round numbers that span all these values."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    while True:
        step = next(steps)
        bottom, top = floor(min(values) / step), ceil(max(values) / step)
        if top - bottom <= MOST_GAPS:
            return [step * number for number in range(bottom, max(top, bottom + 1) + 1)]


def _label(label: date | str, zone: tzinfo) -> str:
    if isinstance(label, datetime):
        label = timezone.localdate(label, zone)
    if isinstance(label, date):
        return format_date(label, "j M" if label.year == timezone.localdate().year else "j M Y")
    return label
