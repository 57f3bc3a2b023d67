from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from django import template
from django.urls import reverse
from django.utils.safestring import SafeString

from lounge.lib.languages import cached_by_language
from lounge.realtime.regions import Screen
from lounge.realtime.templates import Blank, Templates
from lounge.rulesets import rulebook, shapes
from lounge.tables import codes
from lounge.tables.finding.seats import HAS_LIVE_SEAT, live_seat_of
from lounge.tables.screens import filters, names, talk, words
from lounge.tables.seating.fairness import PendingShuffle
from lounge.tables.values.info import TableInfo, shown_name
from whot import Rules
from whot.declaration import Row

register = template.Library()

LONGEST_SHEET_ID = 20
_templates = Templates("tables", kept=1024)

register.filter("spaced", codes.spaced)
register.filter("card_name", words.card_name)
register.filter("worded", shapes.worded)
register.filter("differences_from", rulebook.differences)
register.filter("seat_region", filters.seat_region)
register.filter("open_hand", filters.open_hand)
register.filter("backs", filters.backs)
register.filter("shown_name", shown_name)
register.filter("bare_name", names.bare)
register.filter("short_name", names.short)
register.filter("is_long_name", names.is_long)
register.filter("is_guest_name", names.is_guest)
register.simple_tag(filters.card, name="card")
register.simple_tag(PendingShuffle.new, name="new_shuffle")

_described = cached_by_language(64)(filters.described)


@register.filter
def described(rules: Rules) -> tuple[Row, ...]:
    return tuple(_described(rules))


@register.simple_tag
def phrases_for(field: str) -> Mapping[str, object]:
    return talk.CHEERS if field == "cheer" else talk.PHRASES


@register.simple_tag
def sheets(table: TableInfo, screen: Screen, origin: str, opened: str, blank: bool) -> SafeString:
    """The panels over a table. `opened` names the one that a page with no script has open."""
    offline = not blank and table.theme.offline
    # A blank page has no code, so its addresses are relative to the table's.
    gaps: dict[str, Blank] = {**screen.sheets, "say": "say/", "players": "players/"}
    if not blank:
        gaps |= {name: reverse(f"tables:{name}", args=[table.code]) for name in ("say", "players")}
    if not (blank or offline):
        gaps["share"] = _templates.fragment("share", code=table.code, origin=origin)
    return _templates.filled(
        "sheets", gaps, blank=blank, offline=offline, opened=opened[:LONGEST_SHEET_ID]
    )


@register.inclusion_tag("tables/strip.html", takes_context=True)
def back_to_your_table(context: template.Context) -> dict[str, Any]:
    user = context.get("user")
    is_seated = user and user.is_authenticated and HAS_LIVE_SEAT.holds_for(user)
    seat = live_seat_of(user) if user and is_seated else None
    return {"code": seat and seat.table.code}
