"""How the apps above add to a table. They register here from their AppConfig.ready()."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from django.dispatch import Signal

if TYPE_CHECKING:
    from accounts.models import User
    from lounge.tables.models import Game, Table


class Dressing(NamedTuple):
    """A table's own look, and the place it stands in."""

    css_class: str = ""
    stylesheet: str = ""
    """A static file's name."""
    place: str = "Lounge"
    place_url: str = "/"


class Note(NamedTuple):
    """A line on the end-of-game screen, for one user or (with no user) for everyone."""

    text: str
    user_id: int | None = None
    link: str = ""


# Each gives the address to send this visitor to instead of the table, or None to let them in.
# They guard every one of the table's pages and its socket.
doors: list[Callable[[Table, User | None], str | None]] = []

# Each gives the reason why this person may not be in the table's next deal, or None. They are
# asked with the table locked.
ushers: list[Callable[[Table, User], str | None]] = []

# Each gives a table's look, or None. Asked again after `Table.objects.filter(...).touch()`.
dressers: list[Callable[[Table], Dressing | None]] = []

# Each gives lines for a game that has ended and been announced.
note_writers: list[Callable[[Game], Iterable[Note]]] = []

# Sent with `game` once its outcome is stored, and again until every listener has run without
# raising, so listeners must be idempotent for each game. They run in INSTALLED_APPS order.
game_ended = Signal()

# Sent with `codes` after a change to those tables' seats, rules or game has been committed.
# `standing` has the codes of the standing tables among them.
tables_changed = Signal()


def turned_away(table: Table, user: User | None) -> str | None:
    return next((address for door in doors if (address := door(table, user))), None)


def dressing(table: Table) -> Dressing:
    return next((found for dresser in dressers if (found := dresser(table))), Dressing())
