"""Letting a crowd in: handshakes and polls a few at a time, and none for those who left."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from typing import Any

from lounge.realtime.bus import Bus
from lounge.realtime.messages import Changed, Message

# Enough to make batches of their queries worth while.
HANDSHAKES_AT_ONCE = 256
HANDSHAKES_WAITING = 4096
# The page queue shares these out fairly. More would keep every other page waiting behind them.
POLLS_AT_ONCE = 128
# A poll costs more than a handshake and has to be made again, so a crowd's sockets go first.
POLLS_BESIDE_A_CROWD = 1
POLLS_WAITING = 256
# Anyone kept waiting this long means that others may be locked out.
CROWDED_AFTER = 1
TOPIC = "crowded"


class Gate:
    """Lets in a limited number at once, and the newest of those waiting first.

    Clients give up after a while. Oldest first, a long queue would spend all its time on attempts
    that are about to be abandoned.
    """

    def __init__(
        self, limit: Callable[[], int], most_waiting: int, on_crowded: Callable[[], None]
    ) -> None:
        self.inside = 0
        self.waiting: dict[asyncio.Future[bool], None] = {}
        self._limit = limit
        self._most_waiting = most_waiting
        self._on_crowded = on_crowded

    async def enter(self, gone: asyncio.Future[Any]) -> bool:
        """Wait for a place, to be given up with `leave`.

        False if the client is `gone` first, or if too many have come since.
        """
        if not self.waiting and self.inside < self._limit():
            self.inside += 1
            return True
        if len(self.waiting) >= self._most_waiting:
            oldest = next(iter(self.waiting))
            del self.waiting[oldest]
            oldest.set_result(False)
            self._on_crowded()
        place: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self.waiting[place] = None
        self._let_in()
        began, entered = time.monotonic(), False
        try:
            await asyncio.wait([place, gone], return_when=asyncio.FIRST_COMPLETED)
            entered = not gone.done() and place.result()
        finally:
            self.waiting.pop(place, None)
            if not entered and place.done() and place.result():
                self.leave()
        if time.monotonic() - began >= CROWDED_AFTER:
            self._on_crowded()
        return entered

    def leave(self) -> None:
        self.inside -= 1
        self._let_in()

    def _let_in(self) -> None:
        while self.waiting and self.inside < self._limit():
            self.inside += 1
            self.waiting.popitem()[0].set_result(True)


class Admission:
    """This process's gates, and when any process last kept people out."""

    def __init__(self, bus: Bus) -> None:
        self.handshakes = Gate(lambda: HANDSHAKES_AT_ONCE, HANDSHAKES_WAITING, self._report_crowd)
        self.polls = Gate(self._polls_at_once, POLLS_WAITING, self._report_crowd)
        self.crowded_at = 0.0
        self._bus = bus
        bus.subscribe(TOPIC, self._hear_of_crowd)

    def _polls_at_once(self) -> int:
        return POLLS_BESIDE_A_CROWD if self.handshakes.waiting else POLLS_AT_ONCE

    def _report_crowd(self) -> None:
        # Another process may hold the table of someone who is waiting here.
        if time.time() > self.crowded_at + CROWDED_AFTER:
            self._bus.publish(TOPIC, Changed())

    def _hear_of_crowd(self, message: Message) -> None:
        self.crowded_at = time.time()
