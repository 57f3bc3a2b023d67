"""The live parts of the lounge page. The page and its socket both get their HTML here.

Each is of bounded size and takes a fixed number of queries, however large the crowd.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence, Set
from typing import NamedTuple

from django.utils.safestring import SafeString

from lounge.champions import rendering
from lounge.champions.boards import Board, Rank
from lounge.hall import activity, listing, presence
from lounge.hall.follows import Followed
from lounge.hall.listing import Listed
from lounge.hall.models import Follow, Request
from lounge.hall.presence import Person
from lounge.realtime.templates import Templates

FACES = 8
TABLES = 10
LEADERS = 5
INVITATIONS = 1
FOLLOWED = 4

_region = Templates("hall/regions", kept=256).fragment
# A larger cache of their own, since these regions differ for each person.
_personal = Templates("hall/regions", kept=4096).fragment


class Prompt(NamedTuple):
    id: int
    sender: Person
    table_name: str = ""
    rules_name: str = ""
    """With neither name, it is to the sender's apartment."""

    @staticmethod
    def of(invitation: Request) -> Prompt:
        sender, table = Person.of(invitation.asker), invitation.table
        if table is None:
            return Prompt(invitation.pk, sender)
        return Prompt(invitation.pk, sender, table.name, str(table.preset))


def first_tables() -> tuple[Listed, ...]:
    """One more than the page shows, to tell whether there are more."""
    return listing.listed(listing.first_open(most=TABLES + 1))


def people() -> SafeString:
    return _region("people", people=tuple(map(Person.of, presence.longest_here(FACES))))


def headcount() -> SafeString:
    return _region("headcount", count=presence.headcount())


def playing() -> SafeString:
    return _region("playing", count=activity.playing_count())


def wall() -> SafeString:
    return _region("wall", rows=rendering.rows(Board.today().top(LEADERS)))


# The regions that are the same for everybody.
SHARED: dict[str, Callable[[], SafeString]] = {
    read.__name__: read for read in (people, headcount, playing, wall)
}


def company(
    user_id: int | None, tables: Sequence[Listed], seekers: Set[int], kept_from: Set[int]
) -> dict[str, SafeString]:
    """Whom this person could play: at `first_tables`, or among those who want a quick match."""
    shown = listing.shown_to(user_id, tables, kept_from)[:TABLES]
    taken = tuple(one for one in shown if one.people or one.in_play)
    empty = tuple(one for one in shown if one not in taken)
    return {
        "open_tables": _region("open_tables", tables=taken, empty=empty, more=len(tables) > TABLES),
        "seekers": _region("seekers", anyone=bool(seekers - kept_from - {user_id})),
    }


def personal(
    rank: Rank | None, invitations: Iterable[Request], follows: Iterable[Follow]
) -> dict[str, SafeString]:
    prompts = tuple(map(Prompt.of, invitations))
    return {
        "own_place": _personal("own_place", text=rank and rendering.own_place(rank)),
        "invitations": _region("invitations", prompts=prompts[:INVITATIONS]),
        "followed": _personal("followed", followed=tuple(map(Followed.of, follows))[:FOLLOWED]),
    }
