from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lounge.tables.models import Seat


class RefusedError(Exception):
    """Something a player cannot do now. Nothing changed, and the message tells them why."""


class TryAgainError(RefusedError):
    def __init__(self) -> None:
        super().__init__("That did not go through. Please try again")


class SeatedElsewhereError(RefusedError):
    """A user has one seat at a time."""

    def __init__(self, seat: Seat) -> None:
        super().__init__("You already have a seat at another table")
        self.seat = seat
