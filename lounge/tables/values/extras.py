"""What the apps above put on a table's page."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from whot import Move, SeatView


class Guidance(NamedTuple):
    """What a lesson says in place of the prompt, and the move that it points at."""

    text: str
    move: Move | None = None


class Theme(NamedTuple):
    """A table's own look, and the page that leaving it leads to."""

    css_class: str = ""
    stylesheet: str = ""
    """A static file's name."""
    place: str = "Lounge"
    place_url: str = "/"
    listed_in: str = ""
    """The place, as `realtime.presence` names it, in which the table's viewers are too."""
    guide: Callable[[SeatView], Guidance | None] | None = None
    offline: bool = False
    """Whether the game is played in the browser, with no server to ask."""


class Note(NamedTuple):
    """A sentence on the end-of-game screen, for one user or (with no user) for everyone."""

    text: str
    user_id: int | None = None
    link: str = ""
    folded: bool = False
    """Small print, which the result keeps behind a fold."""


class Onward(NamedTuple):
    """A button on the end-of-game screen, for one user or (with no user) for everyone."""

    label: str
    address: str
    user_id: int | None = None
    posts: bool = False
    primary: bool = False
    after: int | None = None
    """Seconds until the page follows it by itself. It is for links, not for posts."""
