"""How the apps above add to the lounge page. They register here from their AppConfig.ready()."""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from accounts.models import User


class Rank(IntEnum):
    """What matters most comes first."""

    IN_PROGRESS = 1
    """A game, or a night, that goes on without them."""
    TONIGHT = 2
    LESSON = 3
    DAILY = 4
    """For someone with a streak to keep."""
    LADDER = 5


class Suggestion(NamedTuple):
    """Something to do next. The lounge shows the one of best rank."""

    rank: Rank
    title: str
    detail: str
    button: str
    address: str
    post: bool = False
    """Whether the button sends a POST to `address`. If not, it is a link."""
    avatar: str = ""
    dismiss: str = ""
    """If given, a "No thanks" button sends a POST here."""


class Attraction(NamedTuple):
    """A tile that leads to another part of the site."""

    order: int
    title: str
    detail: str
    address: str


# Each is asked on every visit to the lounge, so keep it to a query or two. A stranger is None.
suggesters: list[Callable[[User | None], Suggestion | None]] = []
attractions: list[Callable[[User | None], Attraction | None]] = []

# Each is given what was typed in the code box, if no table has it, and gives where it leads.
code_finders: list[Callable[[str], str | None]] = []


def best_for(user: User | None) -> Suggestion | None:
    found = (suggestion for suggest in suggesters if (suggestion := suggest(user)))
    return min(found, key=lambda suggestion: suggestion.rank, default=None)


def attractions_for(user: User | None) -> list[Attraction]:
    return sorted(found for find in attractions if (found := find(user)))


def address_for(typed: str) -> str | None:
    return next((address for find in code_finders if (address := find(typed))), None)
