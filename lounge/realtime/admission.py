"""The queues for handshakes and polls, which all arrive at once after a restart."""

import time

from lounge.lib.queues import CROWDED_AFTER, AsyncQueue
from lounge.realtime.bus import Bus
from lounge.realtime.messages import Changed, Message

# Handshakes that run together share their queries, so this is large.
HANDSHAKES_AT_ONCE = 256
HANDSHAKES_WAITING = 4096
# The page queue shares these out fairly. More would keep every other page waiting behind them.
POLLS_AT_ONCE = 128
# A poll costs more than a handshake and has to be made again, so a crowd's sockets go first.
POLLS_BESIDE_A_CROWD = 1
POLLS_WAITING = 256
TOPIC = "crowded"


class Admission:
    """This process's two queues, and when any process's were last crowded."""

    def __init__(self, bus: Bus) -> None:
        self.handshakes = AsyncQueue(
            lambda: HANDSHAKES_AT_ONCE, HANDSHAKES_WAITING, self._report_crowd
        )
        self.polls = AsyncQueue(self._polls_at_once, POLLS_WAITING, self._report_crowd)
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
