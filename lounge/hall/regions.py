"""The live parts of the lounge page. The page and its socket both get their HTML here.

Each is of bounded size and takes a fixed number of queries, however large the crowd.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from lounge.champions import rendering
from lounge.champions.boards import Board, Rank
from lounge.hall import listing, presence, quick_match
from lounge.hall.models import Invitation
from lounge.hall.presence import Person

FACES = 12
TABLES = 10
LEADERS = 5
INVITATIONS = 2

_INDENTATION = re.compile(r"\s*\n\s*")


class Prompt(NamedTuple):
    id: int
    sender: Person
    place: str


def open_tables() -> SafeString:
    tables = tuple(map(listing.Listed.of, listing.open_tables()[: TABLES + 1]))
    return _region("open_tables", tables=tables[:TABLES], more=len(tables) > TABLES)


def people() -> SafeString:
    return _region("people", people=tuple(map(Person.of, presence.longest_here(FACES))))


def headcount() -> SafeString:
    return _region("headcount", count=presence.headcount())


def seekers() -> SafeString:
    return _region("seekers", anyone=quick_match.waiting().exists())


def wall() -> SafeString:
    return _region("wall", rows=rendering.rows(Board.today().top(LEADERS)))


# What everybody sees alike.
SHARED: dict[str, Callable[[], SafeString]] = {
    read.__name__: read for read in (open_tables, people, headcount, seekers, wall)
}


def personal(rank: Rank | None, invitations: Iterable[Invitation]) -> dict[str, SafeString]:
    prompts = tuple(Prompt(one.pk, Person.of(one.sender), one.place) for one in invitations)
    return {
        "own_place": _own_place(rank),
        "invitations": _region("invitations", prompts=prompts[:INVITATIONS]),
    }


def fingerprint(html: str) -> str:
    """Lets a page tell its socket what it has, so that nothing is paid for twice."""
    return f"{crc32(html.encode()):x}"


@lru_cache(maxsize=4096)
def _own_place(rank: Rank | None) -> SafeString:
    return _render("own_place", {"text": rank and rendering.own_place(rank)})


@lru_cache(maxsize=256)
def _region(name: str, /, **values: Hashable) -> SafeString:
    return _render(name, values)


def _render(name: str, values: dict[str, Hashable]) -> SafeString:
    html = render_to_string(f"hall/regions/{name}.html", values)
    return mark_safe(_INDENTATION.sub(" ", html).strip())
