"""Rate limits: how often something may be done."""

import time
from dataclasses import dataclass
from hashlib import sha256

from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from lounge.lib.errors import TooManyError

REFUSAL = _("That is too many for now. Wait a little and try again.")


@dataclass(frozen=True)
class RateLimit:
    """At most `most` of something in each window of `seconds`, for each key, over all processes."""

    name: str
    most: int
    seconds: int
    refusal: StrOrPromise = REFUSAL

    def count(self, key: object) -> int:
        """Count one more, and return the total in this window."""
        counter = self._cache_key(key)
        try:
            return 1 if cache.add(counter, 1, self.seconds * 2) else cache.incr(counter)
        except ValueError:
            # The counter was evicted between the two calls.
            return 1

    def allows(self, key: object) -> bool:
        """Count one more, and return whether it was within the limit."""
        return self.count(key) <= self.most

    def check(self, key: object) -> None:
        if not self.allows(key):
            raise TooManyError(self.refusal)

    def reached(self, key: object) -> bool:
        """Whether the limit is used up, without counting."""
        return int(cache.get(self._cache_key(key), 0)) >= self.most

    def forget(self, key: object) -> None:
        cache.delete(self._cache_key(key))

    def _cache_key(self, key: object) -> str:
        digest = sha256(repr(key).encode()).hexdigest()[:24]
        return f"limit:{self.name}:{digest}:{int(time.time()) // self.seconds}"


class LocalRateLimit:
    """A token bucket for one owner, such as a socket. It never waits for the cache."""

    __slots__ = ("_at", "_burst", "_rate", "_tokens")

    def __init__(self, a_second: float, burst: int) -> None:
        self._tokens, self._rate, self._burst, self._at = float(burst), a_second, burst, 0.0

    def reached(self, now: float) -> bool:
        self._tokens = min(self._tokens + (now - self._at) * self._rate, self._burst)
        self._at = now
        return self._tokens < 1

    def count(self) -> None:
        self._tokens -= 1

    def refund(self) -> None:
        self._tokens += 1


def address(request: HttpRequest) -> str:
    """The visitor's address. A whole mobile carrier can share one."""
    return str(request.META.get("REMOTE_ADDR", ""))
