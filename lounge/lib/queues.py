"""Slow work takes turns, so that a rush of it leaves live tables their cores and connections."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import BoundedSemaphore
from typing import TypeVar

from django.db import connection

from lounge.lib.limits import TooManyError

T = TypeVar("T")

LONGEST_WAIT = 20
SLICE_SECONDS = 0.002
LONGEST_REST = 0.01

# The server sets this for each request. Calling it lets another request start.
on_long_wait: ContextVar[Callable[[], object]] = ContextVar("on_long_wait", default=lambda: None)


class Queue:
    """At most `at_once` requests of this process do the work; the rest wait, then are refused."""

    def __init__(self, at_once: int, refusal: str) -> None:
        self._places = BoundedSemaphore(at_once)
        self._refusal = refusal

    @contextmanager
    def turn(self, *, patient: bool = False) -> Iterator[None]:
        """A patient caller is never refused. That is for an answer that has already begun."""
        release_connection()
        if not self._places.acquire(timeout=None if patient else LONGEST_WAIT):
            raise TooManyError(self._refusal)
        try:
            yield
        finally:
            self._places.release()


def release_connection() -> None:
    """Before a long wait: give up the database connection, and the place among running pages."""
    on_long_wait.get()()
    if not connection.in_atomic_block:
        connection.close()


def paced(items: Iterable[T]) -> Iterator[T]:
    """For a long loop on a thread, which would otherwise keep the GIL from the event loop.

    After each slice it rests for twice the CPU time that other threads used since the last one,
    so it runs at nearly full speed in an idle process and gives way in a busy one.
    """
    others, due = _cpu_of_other_threads(), time.monotonic() + SLICE_SECONDS
    for item in items:
        yield item
        if time.monotonic() >= due:
            before, others = others, _cpu_of_other_threads()
            time.sleep(min(max(0, 2 * (others - before)), LONGEST_REST))
            due = time.monotonic() + SLICE_SECONDS


def _cpu_of_other_threads() -> float:
    return time.process_time() - time.thread_time()
