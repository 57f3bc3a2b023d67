"""What the table's templates call. `templatetags/tables.py` registers them."""

from __future__ import annotations

from collections.abc import Mapping

from django.utils.safestring import SafeString

from lounge.rulesets import rulebook
from lounge.tables.screens.templates import fragment
from whot import Card, Rules
from whot.declaration import Row


def card(face: Card | str, points: bool = False, local: bool = False) -> SafeString:
    """A card face up: `{% card "star-7" points=True %}`."""
    return fragment(
        "card",
        card=face if isinstance(face, Card) else Card.parse(face),
        points=points,
        local=bool(local),
    )


def described(rules: Rules) -> list[Row]:
    return list(rulebook.describe(rules).values())


def seat_region(regions: Mapping[str, SafeString], seat: int) -> SafeString:
    return regions[f"seat{seat}"]


def open_hand(regions: Mapping[str, SafeString], seat: int) -> SafeString:
    return regions[f"open{seat}"]


def backs(regions: Mapping[str, SafeString], seat: int) -> SafeString:
    return regions[f"backs{seat}"]
