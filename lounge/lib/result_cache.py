"""A cache for results that take much longer to make than a page. A miss is limited and queued."""

from collections.abc import Callable, Hashable, Sized
from threading import Lock
from typing import Generic, TypeVar

from cachetools import LRUCache
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from lounge.lib.limits import RateLimit, address
from lounge.lib.queues import SLOW_WORK

T = TypeVar("T", bound=Sized)

# Visitors with no account are counted by address, which a whole carrier may share.
ADDRESS_MULTIPLIER = 10


class ResultCache(Generic[T]):
    """This process's latest results of one kind, up to a total `len` of `max_size`.

    `lru_cache` would not do: it counts entries, whatever their size, and cannot tell of a miss.
    """

    def __init__(self, name: str, *, a_minute: int, max_size: int) -> None:
        refusal = _("That is a lot to ask for at once. Try again in a minute.")
        slug = name.replace(" ", "-")
        self.for_a_user = RateLimit(slug, a_minute, 60, refusal)
        self.for_strangers = RateLimit(slug, a_minute * ADDRESS_MULTIPLIER, 60, refusal)
        self._results: LRUCache[Hashable, T] = LRUCache(
            max_size, lambda made: min(len(made), max_size)
        )
        self._lock = Lock()

    def get(self, request: HttpRequest, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` gives, which `key` must determine. Raises TooManyError past a limit.

        A result with words in it needs the language in its key.
        """
        if (result := self._cached(key)) is not None:
            return result
        if request.user.pk:
            self.for_a_user.check(request.user.pk)
        else:
            self.for_strangers.check(address(request))
        with SLOW_WORK.turn():
            # Whoever was ahead in the queue may have wanted the same.
            if (result := self._cached(key)) is None:
                result = make()
                with self._lock:
                    self._results[key] = result
        return result

    def _cached(self, key: Hashable) -> T | None:
        with self._lock:
            return self._results.get(key)
