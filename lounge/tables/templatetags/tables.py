from __future__ import annotations

from typing import Any

from django import template

from lounge.lib.languages import cached_by_language
from lounge.rulesets import rulebook, shapes
from lounge.tables import codes
from lounge.tables.finding.seats import HAS_LIVE_SEAT
from lounge.tables.models import Seat
from lounge.tables.screens import filters, names, words
from lounge.tables.seating.fairness import PendingShuffle
from lounge.tables.values.info import shown_name
from whot import Rules
from whot.declaration import Row

register = template.Library()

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
def described(rules: Rules) -> list[Row]:
    return _described(rules)


@register.inclusion_tag("tables/strip.html", takes_context=True)
def back_to_your_table(context: template.Context) -> dict[str, Any]:
    user = context.get("user")
    if not (user and user.is_authenticated and HAS_LIVE_SEAT.holds_for(user)):
        return {}
    return {
        "code": Seat.objects.live().filter(user=user).values_list("table__code", flat=True).first()
    }
