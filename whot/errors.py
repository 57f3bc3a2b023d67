"""The errors that the engine raises."""

from __future__ import annotations

from collections.abc import Mapping

from whot.messages import Message


class WhotError(ValueError):
    """Anything the engine refuses.

    A refused move or rule set has a `code` and `values`, from which it can be worded in another
    language. An error in a file has only its English, and its code is empty.
    """

    values: Mapping[str, object]

    def __init__(self, why: Message | str) -> None:
        self.code, self.values, english = why if isinstance(why, Message) else ("", {}, why)
        super().__init__(english)


class MalformedError(WhotError):
    """Text that is not a card, a move, a position or a record."""


class IllegalMoveError(WhotError):
    """A well-formed move that the rules do not allow right now."""


class RulesError(WhotError):
    """A rule set that cannot be played, with the setting at fault and the reason."""

    def __init__(self, setting: str, why: Message | str) -> None:
        super().__init__(why)
        self.setting = setting
        self.reason: str = self.args[0]
        # Copying or pickling an exception calls its class with `args`.
        self.args = (setting, self.reason)

    def __str__(self) -> str:
        return f"{self.setting}: {self.reason}"


class RecordError(WhotError):
    """A record that can be read, but is not a true account of a game."""
