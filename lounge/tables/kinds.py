"""What differs from one kind of table to another. An app subclasses TableKind to add its own."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar

from django.utils.translation import gettext as _

from accounts.models import User
from lounge.lib.errors import RefusedError
from lounge.tables.models import Game, Table
from lounge.tables.values.extras import ResultButton, ResultNote, Theme

KINDS: dict[str, type[TableKind]] = {}


class TableKind:
    """One table's behaviour. A subclass that has a `key` is registered when it is imported."""

    key: ClassVar[str]
    """What `Table.kind` stores."""
    label: ClassVar[str]
    """Its name in the admin."""

    has_host: ClassVar[bool] = True
    """Whether one of the people seated starts the game, sets the rules and can remove others."""
    stays_open: ClassVar[bool] = False
    """Whether it empties, instead of closing, when everybody has gone."""
    one_game: ClassVar[bool] = False
    """Whether it is dealt as it is made, and its result shows `buttons` in place of Play again."""
    heeds_blocks: ClassVar[bool] = True
    """Whether a block between two people stops one from taking a seat beside the other."""
    seats_strangers: ClassVar[bool] = False
    """Whether the lounge chose who would play whom."""

    def __init_subclass__(cls) -> None:
        if "key" in vars(cls) and KINDS.setdefault(cls.key, cls) is not cls:
            raise TypeError(f"{KINDS[cls.key].__name__} already has the key {cls.key!r}")

    def __init__(self, table: Table) -> None:
        self.table = table

    def turns_away(self, user: User | None) -> str | None:
        """Where to send someone who may not see the table's pages or open its socket."""
        return None

    def unseals_for(self, user: User) -> bool:
        """Whether they may have the replay, review and record of a game that is still sealed."""
        return False

    def way_to_unseal(self) -> str:
        """The address of a page that lets anyone earn `unseals_for`, if there is one."""
        return ""

    def check_seat(self, user: User) -> None:
        """Raise RefusedError if they may not be in the next deal. The table is locked."""

    def theme(self) -> Theme:
        """The table's styling and back link. It is read again after `TableQuerySet.touch`."""
        return Theme()

    def notes(self, game: Game) -> Iterable[ResultNote]:
        """Lines under a result, once the listeners of `game_ended` have run."""
        return ()

    def buttons(self, game: Game) -> Iterable[ResultButton]:
        """Buttons under the result of a table that is for one game."""
        return ()


def kind_of(table: Table) -> TableKind:
    return KINDS[table.kind](table)


def is_sealed_from(game: Game, user: User | None) -> bool:
    return game.sealed and not (user and kind_of(game.table).unseals_for(user))


class Opened(TableKind):
    key, label = "opened", "Opened by a player"


class Standing(TableKind):
    """One of the lounge's own tables, whose preset and seats staff choose."""

    key, label = "standing", "Standing"
    stays_open = True


class OneGame(TableKind):
    """The base for kinds whose players are chosen for one game, which nobody can join."""

    has_host = False
    one_game = True

    def check_seat(self, user: User) -> None:
        raise RefusedError(_("This table was set up for one game, but you can watch"))
