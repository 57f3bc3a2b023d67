"""Sharing the arena's deals among processes, with the same result for any number of them."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Generator
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import NamedTuple

from whot.errors import WhotError
from whot.house import arena
from whot.house.fouls import FoulError
from whot.rules import PRESETS

# After a foul or Ctrl-C, workers have this many seconds to finish and close their players' files.
GRACE = 1


class Contest(NamedTuple):
    one: str
    rest: str
    preset: str
    players: int
    seed: str


def play(contest: Contest, deals: range, jobs: int) -> Generator[list[float]]:
    """Each deal's shares of the win, in order. So the foul that it raises is always the first.

    Even one job has a worker, so that a player meets the same conditions however many there are.
    A pool would not say which deal a dead worker had, and could not stop a player that hangs.
    """
    # This fixes the order of a set of strings, on which a player's choice may hang.
    os.environ["PYTHONHASHSEED"] = "0"
    # Only a spawned process reads that, and every system can spawn.
    context = multiprocessing.get_context("spawn")
    jobs, workers, pipes = min(jobs, len(deals)), [], []
    try:
        for job in range(jobs):
            receiving, sending = context.Pipe(duplex=False)
            with sending:
                worker = context.Process(target=_work, args=(contest, deals[job::jobs], sending))
                _start(worker)
            workers.append(worker)
            pipes.append(receiving)
        for place, deal in enumerate(deals):
            try:
                answer = pipes[place % jobs].recv()
            except EOFError:
                secret = arena.secret_of(contest.seed, deal)
                answer = FoulError(f"A player's process ended in mid-game\n\nSecret: {secret}")
            if isinstance(answer, WhotError):
                raise answer
            yield answer
        for worker in workers:
            worker.join()
    finally:
        for pipe in pipes:
            pipe.close()
        deadline = time.monotonic() + GRACE
        try:
            for worker in workers:
                worker.join(max(0, deadline - time.monotonic()))
        finally:
            for worker in workers:
                worker.kill()


def _start(worker: BaseProcess) -> None:
    """It begins by ignoring Ctrl-C, which would print a traceback while Python starts up."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        worker.start()
    finally:
        signal.signal(signal.SIGINT, handler)


def _work(contest: Contest, deals: range, results: Connection) -> None:
    # Standard output is for the result alone, so what a player prints goes beside the progress.
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    if deals.step == 1:
        # The only worker may have the keyboard, so that `breakpoint()` works.
        sys.stdin = open(0, closefd=False)  # noqa: SIM115
    one, rest, preset, players, seed = contest
    with suppress(KeyboardInterrupt, BrokenPipeError):
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            for deal in deals:
                games = arena.contest(one, rest, PRESETS[preset], players, players, seed, deal)
                results.send(list(games))
        except WhotError as error:
            results.send(error)
