"""The live parts of the lounge page. The page and its socket both get their HTML here.

Each is of bounded size and takes a fixed number of queries, however large the crowd.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Set
from typing import NamedTuple

from django.utils.safestring import SafeString

from lounge.champions import rendering
from lounge.champions.boards import Board, Rank
from lounge.hall import activity, listing, presence
from lounge.hall.follows import Followed
from lounge.hall.models import Follow, Invitation
from lounge.hall.presence import Person
from lounge.realtime.templates import Templates

FACES = 12
TABLES = 10
LEADERS = 5
INVITATIONS = 2
FOLLOWED = 4

_region = Templates("hall/regions", kept=256).fragment
# Kept apart, since a crowd has as many places as people.
_personal = Templates("hall/regions", kept=4096).fragment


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


def playing() -> SafeString:
    return _region("playing", count=activity.playing_count())


def wall() -> SafeString:
    return _region("wall", rows=rendering.rows(Board.today().top(LEADERS)))


# What everybody sees alike.
SHARED: dict[str, Callable[[], SafeString]] = {
    read.__name__: read for read in (open_tables, people, headcount, playing, wall)
}


def personal(
    rank: Rank | None,
    invitations: Iterable[Invitation],
    follows: Iterable[Follow],
    seekers: Set[int],
) -> dict[str, SafeString]:
    """`seekers` are some of the other people who want a quick match."""
    prompts = tuple(Prompt(one.pk, Person.of(one.sender), one.place) for one in invitations)
    return {
        "seekers": _region("seekers", anyone=bool(seekers)),
        "own_place": _personal("own_place", text=rank and rendering.own_place(rank)),
        "invitations": _region("invitations", prompts=prompts[:INVITATIONS]),
        "followed": _personal("followed", followed=tuple(map(Followed.of, follows))[:FOLLOWED]),
    }
