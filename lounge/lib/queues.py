"""Bounded queues: how much of something may run at once, while the rest waits or is refused."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from threading import BoundedSemaphore
from typing import Any, TypeVar

from django.db import connection
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from lounge.lib.errors import TooManyError

T = TypeVar("T")

LONGEST_WAIT = 20
CROWDED_AFTER = 1
SLICE_SECONDS = 0.002
LONGEST_SLEEP = 0.01

# The server sets this for each request. Calling it lets another request start.
on_long_wait: ContextVar[Callable[[], object]] = ContextVar("on_long_wait", default=lambda: None)


class Queue:
    """For threads. At most `at_once` run, and one that has waited LONGEST_WAIT is refused."""

    def __init__(self, at_once: int, refusal: StrOrPromise) -> None:
        self._semaphore = BoundedSemaphore(at_once)
        self._refusal = refusal

    @contextmanager
    def turn(self, *, may_refuse: bool = True) -> Iterator[None]:
        before_long_wait()
        if not self._semaphore.acquire(timeout=LONGEST_WAIT if may_refuse else None):
            raise TooManyError(self._refusal)
        try:
            yield
        finally:
            self._semaphore.release()


# One at a time, since Python gains nothing from a second thread.
SLOW_WORK = Queue(1, gettext_lazy("The lounge is very busy just now. Try again in a minute."))


class Turn(ExitStack):
    """A turn in an AsyncQueue. It ends with its `with` block, or earlier by `close`."""

    def close_after(self, seconds: float) -> None:
        """Let the next caller start by then, even if this one is stuck."""
        self.callback(asyncio.get_running_loop().call_later(seconds, self.close).cancel)


class AsyncQueue:
    """For the event loop. At most `at_once()` run, and the rest wait in order.

    With `most_waiting`, the newest goes first, and a full queue refuses its oldest. That suits
    clients that give up after a while, since the oldest are the likeliest to be about to.
    """

    def __init__(
        self,
        at_once: Callable[[], int],
        most_waiting: int | None = None,
        on_crowded: Callable[[], None] = lambda: None,
    ) -> None:
        """`on_crowded` is called when the queue overflows, or a caller waits CROWDED_AFTER."""
        self.running = 0
        self.waiting: OrderedDict[asyncio.Future[bool], None] = OrderedDict()
        self._at_once, self._most_waiting, self._on_crowded = at_once, most_waiting, on_crowded

    async def turn(self, gone: asyncio.Future[Any] | None = None) -> Turn:
        """Use as `with await queue.turn():`. Raises TooManyError if refused, or `gone` first."""
        if not self.waiting and self.running < self._at_once():
            self.running += 1
        elif not await self._wait(gone):
            raise TooManyError
        turn = Turn()
        turn.callback(self._end_turn)
        return turn

    async def _wait(self, gone: asyncio.Future[Any] | None) -> bool:
        if len(self.waiting) == self._most_waiting:
            self._answer_next(newest=False, admitted=False)
            self._on_crowded()
        answer: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self.waiting[answer] = None
        self._admit()
        began, starts = time.monotonic(), False
        try:
            if gone:
                await asyncio.wait([answer, gone], return_when=asyncio.FIRST_COMPLETED)
            starts = not (gone and gone.done()) and await answer
        finally:
            self.waiting.pop(answer, None)
            # A caller that left just as it was admitted passes its turn on.
            if not starts and answer.done() and not answer.cancelled() and answer.result():
                self._end_turn()
        if time.monotonic() - began >= CROWDED_AFTER:
            self._on_crowded()
        return starts

    def _end_turn(self) -> None:
        self.running -= 1
        self._admit()

    def _admit(self) -> None:
        while self.waiting and self.running < self._at_once():
            self._answer_next(newest=self._most_waiting is not None, admitted=True)

    def _answer_next(self, *, newest: bool, admitted: bool) -> None:
        answer, _ = self.waiting.popitem(last=newest)
        if not answer.cancelled():
            answer.set_result(admitted)
            self.running += admitted


def before_long_wait() -> None:
    """Give up this request's database connection, and its turn among the running requests."""
    on_long_wait.get()()
    if not connection.in_atomic_block:
        connection.close()


def yielding_gil(items: Iterable[T]) -> Iterator[T]:
    """For a long loop on a thread, which would otherwise keep the GIL from the event loop.

    After each slice it sleeps for twice the CPU time that other threads used since the last one,
    so it runs at nearly full speed in an idle process and slows down in a busy one.
    """
    others, due = _cpu_of_other_threads(), time.monotonic() + SLICE_SECONDS
    for item in items:
        yield item
        if time.monotonic() >= due:
            before, others = others, _cpu_of_other_threads()
            time.sleep(min(max(0, 2 * (others - before)), LONGEST_SLEEP))
            due = time.monotonic() + SLICE_SECONDS


def _cpu_of_other_threads() -> float:
    return time.process_time() - time.thread_time()
