"""Playing whole games at many tables, and measuring it. The same code loads us and the peer."""

import asyncio
import random
import sys
import time
from dataclasses import dataclass, field

import psutil

PATIENCE = 60


class LoadedTable:
    """Four clients. A move is done when the last of them has it, and then the next may be made."""

    def __init__(self):
        self.sockets = []
        self.games = 0
        self.shown = 0
        self.rated_at = None
        """When the last player was shown their rating for the game that has just ended."""
        self._waiting_for = set()
        self._done = None

    def expect_everyone(self):
        self._waiting_for = {0, 1, 2, 3}
        self._done = asyncio.get_running_loop().create_future()
        return self._done

    def arrived(self, seat):
        self._waiting_for.discard(seat)
        if not self._waiting_for and self._done and not self._done.done():
            self._done.set_result(time.perf_counter())

    def refused(self, reason):
        if self._done and not self._done.done():
            self._done.set_exception(RuntimeError(reason))

    def keep_alive(self):
        """Whatever a real client does on a quiet socket."""

    def close(self):
        for socket in self.sockets:
            socket.close()


@dataclass
class Figures:
    seconds: float = 0
    moves: int = 0
    games: int = 0
    bytes: int = 0
    server_cpu: float = 0
    load_cpu: float = 0
    latencies: list = field(default_factory=list)
    endings: list = field(default_factory=list)
    """Seconds from each winning move to its rating, if that was shown, and to the next deal."""

    @property
    def rate(self):
        return self.moves / self.seconds

    @property
    def cpu_ms(self):
        return 1000 * self.server_cpu / self.moves

    def percentile(self, share):
        return percentile(self.latencies, share)

    @property
    def after_winning(self):
        ratings = [rating for rating, _ in self.endings if rating]
        waits = {"the rating": ratings, "the next deal": [deal for _, deal in self.endings]}
        return "; ".join(
            f"to {what} p50 {percentile(took, 0.5):.0f} ms, p99 {percentile(took, 0.99):.0f} ms, "
            f"in {len(took)} games"
            if took
            else f"{what} was never shown"
            for what, took in waits.items()
        )

    def __str__(self):
        return (
            f"{self.rate:.0f} moves/s, p50 {self.percentile(0.5):.1f} ms, "
            f"p99 {self.percentile(0.99):.1f} ms, server CPU {self.cpu_ms:.2f} ms a move "
            f"({self.server_cpu / self.seconds:.0%} of a core), "
            f"load generator {self.load_cpu / self.seconds:.0%} of a core, "
            f"{self.bytes / self.moves / 4:.0f} bytes a move for each viewer, "
            f"{self.games} games ended"
        )


def percentile(seconds, share):
    return 1000 * sorted(seconds)[int(share * (len(seconds) - 1))]


def cpu_of(pids):
    return sum(sum(psutil.Process(pid).cpu_times()[:2]) for pid in pids)


def memory_of(pids):
    return sum(psutil.Process(pid).memory_info().rss for pid in pids)


def progress(text):
    print(f"  … {text}", file=sys.stderr, flush=True)


async def connect(tables, at_once=10):
    for start in range(0, len(tables), at_once):
        joining = asyncio.gather(*(table.connect() for table in tables[start : start + at_once]))
        await asyncio.wait_for(joining, PATIENCE)


async def play(tables, pids, seconds, every=0, warm_up=4, each_second=None):
    """Play for a time, flat out or with a move `every` so many seconds at each table."""
    latencies, endings, stopping = [], [], False

    async def keep_playing(table):
        due = time.perf_counter() + random.random() * every
        while not stopping:
            if every:
                await asyncio.sleep(due - time.perf_counter())
                due += every
            done, sent = table.expect_everyone(), time.perf_counter()
            table.move()
            latencies.append(await done - sent)
            table.shown += 1
            if table.over:
                table.games += 1
                await table.play_again()
                endings.append((sent, table.rated_at, time.perf_counter()))

    def totals():
        wire = sum(socket.bytes for table in tables for socket in table.sockets)
        games = sum(table.games for table in tables)
        return time.perf_counter(), len(latencies), games, wire, cpu_of(pids), time.process_time()

    async def wait(length):
        for second in range(1, length + 1):
            failed, _ = await asyncio.wait(players, timeout=1, return_when=asyncio.FIRST_EXCEPTION)
            for player in failed:
                player.result()
            if each_second:
                each_second(second)
            if second % 10 == 0:
                progress(f"{second} of {length} s, {len(latencies)} moves")

    async def keep_alive():
        while True:
            for tenth in range(10):
                await asyncio.sleep(0.1)
                for table in tables[tenth::10]:
                    table.keep_alive()

    players = [asyncio.create_task(keep_playing(table)) for table in tables]
    pinger = asyncio.create_task(keep_alive())
    await wait(warm_up)
    before = totals()
    await wait(seconds)
    after = totals()
    stopping = True
    await asyncio.wait_for(asyncio.gather(*players), PATIENCE)
    pinger.cancel()
    changes = (end - start for start, end in zip(before, after, strict=True))
    waits = [
        (rated_at and rated_at - won_at, dealt_at - won_at)
        for won_at, rated_at, dealt_at in endings
        if before[0] <= won_at < after[0]
    ]
    return Figures(*changes, latencies[before[1] : after[1]], waits)
