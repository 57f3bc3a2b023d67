"""Refusals whose message is shown to the visitor. `lounge.server.errors` gives each its status."""

from django.utils.translation import gettext_lazy as _


class RefusedError(Exception):
    """Something a player cannot do now. Nothing changed, and the message tells them why."""


class TryAgainError(RefusedError):
    def __init__(self) -> None:
        super().__init__(_("That did not go through. Please try again"))


class TooManyError(Exception):
    """A rate limit or a queue refused the request.

    It is not a RefusedError, since views answer those with a redirect, and this must be a 429.
    """
