"""Malformed and illegal are different errors: one cannot be read, the other cannot be done."""


class WhotError(ValueError):
    """Anything the engine refuses. The message is written for a player to read."""


class MalformedError(WhotError):
    """Text that is not a card, a move, a position or a record."""


class IllegalMoveError(WhotError):
    """A well-formed move that the rules do not allow right now."""


class RulesError(WhotError):
    """A rule set that cannot be played, with the setting at fault and the reason."""

    def __init__(self, setting: str, reason: str) -> None:
        super().__init__(setting, reason)
        self.setting = setting
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.setting}: {self.reason}"


class RecordError(WhotError):
    """A record that can be read, but is not a true account of a game."""
