"""A table's page whose socket has just closed, and its player, who plays on once they see it.

It keeps to the timings of socket.js and poll.js.
"""

import asyncio
import random
import re
import time
from collections import Counter
from contextlib import suppress

from tests.bench import wire
from tests.bench.ours import STEP, choose, note_regions, page_version, signed_in
from tests.support.server import ROOT


def script_seconds(script, name, checkout=ROOT):
    """Read from the script itself, so that the benchmark follows a change to it."""
    source = (checkout / "static" / "js" / script).read_text()
    value = re.search(rf"^const {name} = (.+);", source, re.MULTILINE)[1]
    return [int(ms) / 1000 for ms in re.findall(r"\d+", value)]


PAUSES = script_seconds("socket.js", "PAUSES_MS")
(ATTEMPT,) = script_seconds("socket.js", "ATTEMPT_MS")
(QUIET,) = script_seconds("socket.js", "QUIET_MS")
(ANSWER,) = script_seconds("socket.js", "ANSWER_MS")
(SLOWEST_ANSWER,) = script_seconds("socket.js", "SLOWEST_ANSWER_MS")
(POLL_EVERY,) = script_seconds("poll.js", "EVERY_MS")
(FAILING_POLL_EVERY,) = script_seconds("poll.js", "FAILING_EVERY_MS")
(POLL_HOLD_BACK,) = script_seconds("poll.js", "RESTART_MS")
THINKING = 5


def jittered(seconds):
    return seconds * random.uniform(0.5, 1)


class Browser:
    def __init__(self, port, code, session):
        self.port, self.code, self.headers = port, code, signed_in(session) | {"HX-Request": "true"}
        self._version = page_version()
        self.is_live = False
        self.has_seen_a_move = False
        self.tally = Counter()
        self._socket = None
        self._heard = asyncio.Event()
        self._seen = ""
        self._regions, self._step, self._changed = {}, None, asyncio.Event()

    async def run(self):
        await asyncio.gather(self._stay_connected(), self._play())

    async def _play(self):
        while await self._changed.wait():
            self._changed.clear()
            if choose(self._regions):
                await asyncio.sleep(THINKING)
                await self._tap()
                # The next look taps again, should this one have been lost.
                self._changed.set()

    async def _tap(self):
        # A call would take a second think, and nobody here catches.
        if not (move := choose(self._regions, calls=False)):
            return
        if self.is_live:
            self._socket.send(b'{"move":"%b","step":%b}' % (move, self._step))
            return
        with suppress(ConnectionError):
            form = f"move={move.decode()}&step={self._step.decode()}"
            await wire.request(self.port, f"/t/{self.code}/move/", form, self.headers)

    def _see(self, html):
        note_regions(self._regions, html)
        if step := STEP.search(html):
            self.has_seen_a_move |= self._step not in (None, step[1])
            self._step = step[1]
        if b"data-game-over" in html:
            self._regions.clear()
            self.has_seen_a_move = True
        self._changed.set()

    async def _stay_connected(self):
        hold_back = POLL_HOLD_BACK
        while True:
            polling = asyncio.create_task(self._keep_polling(hold_back))
            try:
                took = await self._reconnect(at_once=not hold_back)
            finally:
                polling.cancel()
            self.is_live = True
            await self._ping_until_silent(min(max(took, ANSWER), SLOWEST_ANSWER))
            self.is_live, hold_back = False, 0
            self.tally["silent"] += 1

    async def _reconnect(self, at_once):
        """Gives how long the attempt that worked took."""
        pauses = [0, *PAUSES] if at_once else list(PAUSES)
        while True:
            await asyncio.sleep(jittered(pauses.pop(0) if len(pauses) > 1 else pauses[0]))
            began = time.perf_counter()
            try:
                async with asyncio.timeout(ATTEMPT):
                    await self._attempt()
                return time.perf_counter() - began
            except TimeoutError:
                self.tally["abandoned"] += 1
            except ConnectionError:
                pass

    async def _attempt(self):
        heard, path = asyncio.Event(), f"/ws/t/{self.code}/?v={self._version}&dropped"

        def hear(frame):
            heard.set()
            self._see(frame)

        cookie = self.headers["Cookie"]
        socket = await wire.Socket.connect(self.port, path, hear, cookie, compress=True)
        try:
            await heard.wait()
        except asyncio.CancelledError:
            socket.close()
            raise
        if self._socket:
            self._socket.close()
        self._socket, self._heard = socket, heard

    async def _ping_until_silent(self, patience):
        with suppress(TimeoutError):
            while True:
                await asyncio.sleep(QUIET)
                self._heard.clear()
                self._socket.send(b"{}")
                async with asyncio.timeout(patience):
                    await self._heard.wait()

    async def _keep_polling(self, hold_back):
        """Polls overlap: the next is timed from when the last was sent."""
        pause = POLL_EVERY
        async with asyncio.TaskGroup() as polls:
            while True:
                await asyncio.sleep(max(pause, jittered(hold_back)))
                poll, pause = polls.create_task(self._poll()), jittered(FAILING_POLL_EVERY)
                await asyncio.wait([poll], timeout=POLL_EVERY)
                if poll.done() and poll.result():
                    pause, hold_back = POLL_EVERY, hold_back / 4
                else:
                    pause -= POLL_EVERY

    async def _poll(self):
        headers = self.headers | {"X-Seen": self._seen, "X-Version": self._version}
        with suppress(ConnectionError):
            path = f"/t/{self.code}/{'' if self._seen else '?dropped'}"
            _, response = await wire.request(self.port, path, headers=headers)
            if seen := re.search(rb"\r\nx-seen: (\S+)", response, re.IGNORECASE):
                self._seen = seen[1].decode()
                self._see(response)
                self.tally["polls"] += 1
                return True
        return False
