"""This process's registry of tables, and the way to reach one from a view or a command."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import TypeVar

from lounge.realtime import process
from lounge.realtime.runtime import Runtime
from lounge.tables.live import metrics
from lounge.tables.live.registry import TableRegistry
from lounge.tables.live.table import LiveTable

T = TypeVar("T")

_registry: TableRegistry | None = None


def start(runtime: Runtime) -> None:
    """`serve` does this once."""
    global _registry
    _registry = TableRegistry(runtime)
    metrics.GAMES.set_function(_registry.games_in_play)


def tables() -> TableRegistry:
    if _registry is None:
        raise RuntimeError("Live tables run only under `whot-lounge serve`")
    return _registry


def at_table(code: str, action: Callable[[LiveTable], Awaitable[T]]) -> T:
    """From a thread: catch a table up, do something at it on the event loop, and wait."""

    async def act(runtime: Runtime) -> T:
        # A command takes the same path to the same log, but runs no clock.
        registry = _registry or TableRegistry(runtime, keeps_time=False)
        return await action(await registry.table(code))

    return process.run(act)
