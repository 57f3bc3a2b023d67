"""What a search may be naming, in any form that the site shows it.

Each is looked up on its own, so that a long list is then searched by its indexes alone.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from django.db.models import Q
from django.db.models.functions import Length

from accounts import names
from accounts.models import User
from lounge.tables import codes
from lounge.tables.kinds import Standing
from lounge.tables.models import Game, Table

MOST_PEOPLE = 200
MOST_TABLES = 500


def people(typed: str) -> list[int]:
    """Users by any part of their name. If very many match, those with the shortest names."""
    closest = User.objects.search(typed).order_by(Length("name_outline"), "-pk")
    return list(closest.values_list("pk", flat=True)[:MOST_PEOPLE])


def tables(typed: str) -> list[int]:
    """Tables by code, link, the name that staff gave, or an owner's or host's "Ada’s table"."""
    wanted = names.outline(typed)
    standing = Table.objects.filter(kind=Standing.key)
    named = standing.values_list("pk", "name") if wanted else []
    found = Q(code__in=codes.read_codes(typed))
    if whose := re.fullmatch(r"(.+)'s table", names.tidy(typed), re.IGNORECASE):
        owners = people(whose[1])
        found |= Q(owner__in=owners) | Q(host__in=owners)
    return [
        *(pk for pk, name in named if wanted in names.outline(name)),
        *Table.objects.filter(found).order_by("-pk").values_list("pk", flat=True)[:MOST_TABLES],
    ]


def games(typed: str) -> list[int]:
    """Games by key, by the replay's link, or by their name in the admin, such as "Game 12"."""
    found = Q(key__in=re.findall(r"(?<![\w-])[\w-]{16}(?![\w-])", typed, re.ASCII))
    if number := re.fullmatch(r"(?:win in )?game ?([0-9]{1,18})", names.tidy(typed).lower()):
        found |= Q(pk=number[1])
    return list(Game.objects.filter(found).values_list("pk", flat=True))


def rules_names(typed: str) -> list[str]:
    wanted = names.outline(typed)
    return [name for name in _rules_ever_dealt() if wanted and wanted in names.outline(name)]


def _rules_ever_dealt() -> Iterator[str]:
    """Each distinct `rules_name`, by one index lookup each. DISTINCT would read every game."""
    in_order = Game.objects.order_by("rules_name").values_list("rules_name", flat=True)
    name: str | None = ""
    while name := in_order.filter(rules_name__gt=name).first():
        yield name
