"""How the apps above add to a table. They register here from their AppConfig.ready()."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from accounts.models import User
from lounge.tables.models import Game, Table
from lounge.tables.values.extras import Guidance, Note, Onward, Theme

__all__ = ["Guidance", "Note", "Onward", "Theme"]

# Each gives the address to send this visitor to instead of the table, or None to let them in.
# They guard every one of the table's pages and its socket.
access_checks: list[Callable[[Table, User | None], str | None]] = []

# Each gives the reason why this person may not be in the table's next deal, or None. They are
# asked with the table locked.
seat_checks: list[Callable[[Table, User], str | None]] = []

# The same, but asked only of someone who has no seat there yet.
newcomer_checks: list[Callable[[Table, User], str | None]] = []

# Each gives the ids of the people who do not hear this user's talk or cheers.
muters: list[Callable[[int], Iterable[int]]] = []

# Each gives a table's look, or None. Asked again after `Table.objects.filter(...).touch()`.
themes: list[Callable[[Table], Theme | None]] = []

# Each gives notes on a game that has ended, once the listeners have been told of it.
note_writers: list[Callable[[Game], Iterable[Note]]] = []

# Each gives buttons that lead on from a game at an arranged table, and is asked at the same time.
onward: list[Callable[[Game], Iterable[Onward]]] = []


def turned_away(table: Table, user: User | None) -> str | None:
    return next((address for check in access_checks if (address := check(table, user))), None)


def muted_by(user_id: int | None) -> list[int]:
    return [one for find in muters for one in find(user_id)] if user_id else []


def theme(table: Table) -> Theme:
    return next((found for find in themes if (found := find(table))), Theme())
