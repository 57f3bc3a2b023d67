"""The values through which other apps add to a table's page."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from django.utils.translation import gettext_lazy

from lounge.lib.languages import Text
from whot import Move, SeatView


class Guidance(NamedTuple):
    """What a lesson says in place of the prompt, and the move that it points at."""

    text: str
    move: Move | None = None


class Theme(NamedTuple):
    """A table's styling, and the page that its back link leads to."""

    css_class: str = ""
    stylesheet: str = ""
    """A static file's name."""
    back_label: Text = gettext_lazy("Lounge")
    back_url: str = "/"
    presence_topic: str = ""
    """The topic of another page, at which this table's viewers also count as present."""
    call_url: str = ""
    """For a group's table: its waiting room posts here to call them, and shares `back_url`."""
    guide: Callable[[SeatView, bool], Guidance | None] | None = None
    """It is given the view, and whether to say ball, angle and carpet."""
    hints: bool = True
    offline: bool = False
    """Whether the game is played in the browser, with no server to ask."""

    def __hash__(self) -> int:
        # A theme is in a cache's key at every move, and hashing its label would translate it.
        return hash(self.back_url)


class ResultNote(NamedTuple):
    """A sentence on the end-of-game screen, for one user or (with no user) for everyone."""

    text: Text
    user_id: int | None = None
    link: str = ""
    folded: bool = False
    """Whether it is small print, which is collapsed, or shown as a quiet line if it links."""


class ResultButton(NamedTuple):
    """A button on the end-of-game screen, for one user or (with no user) for everyone."""

    label: Text
    address: str
    user_id: int | None = None
    posts: bool = False
    primary: bool = False
    after: int | None = None
    """Seconds until the page follows the link by itself. A button that posts cannot have one."""
    marker: str = ""
    """Names a `data-` attribute by which scripts find the link."""
