class RefusedError(Exception):
    """Something a player cannot do now. Nothing changed, and the message tells them why."""


class TryAgainError(RefusedError):
    def __init__(self) -> None:
        super().__init__("That did not go through. Please try again")
