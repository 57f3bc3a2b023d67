"""The one way to do costly work for a page: cached, limited for each visitor, and queued."""

from collections.abc import Callable, Hashable, Sized
from threading import Lock
from typing import Generic, TypeVar

from cachetools import LRUCache
from django.http import HttpRequest

from lounge.lib.limits import RateLimit, address
from lounge.lib.queues import Queue

T = TypeVar("T", bound=Sized)

# One at a time, since Python gains nothing from a second thread.
WORK = Queue(1, "The lounge is very busy just now. Try again in a minute.")

# Visitors with no account are counted by address, which a whole carrier may share.
ADDRESS_MULTIPLIER = 10


class Costly(Generic[T]):
    """One kind of work. This process keeps the latest results, up to a total `len` of `room`."""

    def __init__(self, name: str, *, a_minute: int, room: int) -> None:
        refusal = f"That is a lot of {name}. Try again in a minute."
        slug = name.replace(" ", "-")
        self.for_a_user = RateLimit(slug, a_minute, 60, refusal)
        self.for_strangers = RateLimit(slug, a_minute * ADDRESS_MULTIPLIER, 60, refusal)
        self._results: LRUCache[Hashable, T] = LRUCache(room, lambda made: min(len(made), room))
        self._lock = Lock()

    def get(self, request: HttpRequest, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` gives, which `key` must determine. Raises TooManyError past a limit."""
        if (result := self._kept(key)) is not None:
            return result
        if request.user.pk:
            self.for_a_user.check(request.user.pk)
        else:
            self.for_strangers.check(address(request))
        with WORK.turn():
            # Whoever was ahead in the queue may have wanted the same.
            if (result := self._kept(key)) is None:
                result = make()
                with self._lock:
                    self._results[key] = result
        return result

    def _kept(self, key: Hashable) -> T | None:
        with self._lock:
            return self._results.get(key)
