from __future__ import annotations

from typing import Any

from django import template
from django.utils.safestring import SafeString

from lounge.rulesets import rulebook, shapes
from lounge.tables import codes
from lounge.tables.models import Seat
from lounge.tables.screens import fragment, words
from lounge.tables.seating.fairness import Promise
from whot import Card

register = template.Library()

register.filter("spaced", codes.spaced)
register.filter("card_name", words.card_name)
register.filter("worded", shapes.worded)
register.filter("described", lambda rules: rulebook.describe(rules).values())
register.filter("differences_from", rulebook.differences)
register.simple_tag(Promise.new, name="new_promise")


@register.simple_tag
def card(face: Card | str, points: bool = False, local: bool = False) -> SafeString:
    """A card face up: `{% card "star-7" points=True %}`."""
    return fragment(
        "card",
        card=face if isinstance(face, Card) else Card.parse(face),
        points=points,
        local=bool(local),
    )


@register.filter
def seat_region(regions: dict[str, SafeString], seat: int) -> SafeString:
    return regions[f"seat{seat}"]


@register.filter
def open_hand(regions: dict[str, SafeString], seat: int) -> SafeString:
    return regions[f"open{seat}"]


@register.inclusion_tag("tables/strip.html", takes_context=True)
def back_to_your_table(context: template.Context) -> dict[str, Any]:
    user = context.get("user")
    if not (user and user.is_authenticated):
        return {}
    return {
        "code": Seat.objects.live().filter(user=user).values_list("table__code", flat=True).first()
    }
