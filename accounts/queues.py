"""Slow work takes turns, so that a rush of it leaves live tables their cores and connections."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore

from django.db import connection

from accounts.limits import TooManyError

LONGEST_WAIT = 20


class Queue:
    """At most `at_once` requests of this process do the work; the rest wait, then are refused."""

    def __init__(self, at_once: int, refusal: str) -> None:
        self._places = BoundedSemaphore(at_once)
        self._refusal = refusal

    @contextmanager
    def turn(self) -> Iterator[None]:
        release_connection()
        if not self._places.acquire(timeout=LONGEST_WAIT):
            raise TooManyError(self._refusal)
        try:
            yield
        finally:
            self._places.release()


def release_connection() -> None:
    """Before a long wait: a line of requests that each kept a connection would empty the pool."""
    if not connection.in_atomic_block:
        connection.close()
