"""A table and its game as their pages need them, with no secret among them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from lounge.lib.languages import Text
from lounge.tables.values.extras import ResultButton, ResultNote, Theme
from whot import Rules

# Every viewer shares the names at a table, so this one is translated where it is shown.
FORMER = "A former player"


def shown_name(name: str) -> str:
    return _("A former player") if name == FORMER else name


class PlayerInfo(NamedTuple):
    """Somebody dealt into a game."""

    seat: int
    user_id: int | None
    name: str
    avatar: str
    house: bool
    guest: bool = False
    house_id: int | None = None
    member: bool = False
    """Whether they were a member at the deal, and so are rated if the game is."""


class Sitter(NamedTuple):
    """A person with a seat at the table."""

    seat: int
    user_id: int
    name: str
    avatar: str
    guest: bool
    local_words: bool | None
    host: bool
    ready: bool
    has_cut: bool
    may_start_from: float
    may_set_rules: bool


@dataclass(frozen=True, slots=True, eq=False)
class GameInfo:
    """What does not change as a game is played. It is compared by identity, which is quick."""

    id: int
    key: str
    public: bool
    rules: Rules
    rules_name: str
    preset_slug: str
    house_level: str
    house_edition: int
    players: tuple[PlayerInfo, ...]
    hash: str
    cuts: tuple[str, ...]
    revealed_secret: str
    """Empty until the game has ended, and while it is sealed."""
    notes: tuple[ResultNote, ...]
    buttons: tuple[ResultButton, ...] = ()
    rated: bool = False
    prepared: bool = False
    """Whether its cards were chosen beforehand, and are the same for everyone who plays it."""
    sealed: bool = False
    announced: bool = False
    """Whether every listener has had its outcome, so that its notes are all written."""

    @property
    def names(self) -> tuple[str, ...]:
        """By seat, in the reader's language."""
        return tuple([shown_name(player.name) for player in self.players])


@dataclass(frozen=True, slots=True)
class TableInfo:
    id: int
    version: int
    code: str
    name: str
    size: int
    public: bool
    closed: bool
    why_cleared: Text | str
    theme: Theme
    preset_name: str
    preset_slug: str
    preset_rules: Rules
    rules: Rules
    """The rules of the next deal."""
    rules_name: str
    rules_digest: str
    house_level: str
    local_words: bool
    next_hash: str
    deal_at: float | None
    sitters: tuple[Sitter, ...]
    removed: tuple[tuple[int, str], ...]
    """The id and name of each person whom the host has removed."""
    game: GameInfo | None
    rated: bool = False
    """Whether the next game will be rated, provided that two members are in it."""
    one_game: bool = False

    def sitter(self, user_id: int | None) -> Sitter | None:
        for sitter in self.sitters:
            if sitter.user_id == user_id:
                return sitter
        return None

    def says_local_words(self, user_id: int | None) -> bool:
        """Whether this viewer reads ball, angle and carpet. A player's own choice comes first."""
        sitter = self.sitter(user_id)
        return self.local_words if not sitter or sitter.local_words is None else sitter.local_words
