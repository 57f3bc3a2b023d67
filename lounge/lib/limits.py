"""Rate limits, shared by every process through the cache."""

import time
from dataclasses import dataclass
from hashlib import sha256

from django.core.cache import cache
from django.http import HttpRequest


class TooManyError(Exception):
    """Raised in a view past a limit; the visitor is shown its message with status 429."""


@dataclass(frozen=True)
class Limit:
    """At most `most` of something in each stretch of `seconds`, for each key."""

    name: str
    most: int
    seconds: int
    refusal: str = "That is too many for now. Wait a little and try again."

    def allows(self, key: object) -> bool:
        """Count one more, and say whether it was within the limit."""
        slot = self._slot(key)
        try:
            return cache.add(slot, 1, self.seconds * 2) or cache.incr(slot) <= self.most
        except ValueError:
            # The count was forgotten between the two calls.
            return True

    def check(self, key: object) -> None:
        if not self.allows(key):
            raise TooManyError(self.refusal)

    def reached(self, key: object) -> bool:
        """Whether the limit is used up, without counting."""
        return int(cache.get(self._slot(key), 0)) >= self.most

    def forget(self, key: object) -> None:
        cache.delete(self._slot(key))

    def _slot(self, key: object) -> str:
        who = sha256(repr(key).encode()).hexdigest()[:24]
        return f"limit:{self.name}:{who}:{int(time.time()) // self.seconds}"


def address(request: HttpRequest) -> str:
    """The visitor's address. A whole mobile carrier can share one."""
    return str(request.META.get("REMOTE_ADDR", ""))
