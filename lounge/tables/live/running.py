"""This process's floor, and the ways to reach it from a view or a command."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from typing import TypeVar

from django.conf import settings
from django.db import connection

from lounge.tables.live import metrics, sweep
from lounge.tables.live.bus import Message
from lounge.tables.live.floor import Floor
from lounge.tables.live.table import LiveTable

T = TypeVar("T")

_floor: Floor | None = None


def start() -> Floor:
    """Open the floor on the running event loop. `serve` does this once."""
    global _floor
    _floor = opened = Floor()
    opened.spawn(opened.bus.relay())
    sweep.begin(opened)
    metrics.GAMES.set_function(opened.games_in_play)
    return opened


def floor() -> Floor:
    if _floor is None:
        raise RuntimeError("Live tables run only under `whot-lounge serve`")
    return _floor


def database_unreachable() -> bool:
    return _floor is not None and _floor.database.unreachable


def bus_lost() -> bool:
    return _floor is not None and _floor.bus.lost


def at_table(code: str, action: Callable[[LiveTable], Awaitable[T]]) -> T:
    """From a thread: catch a table up, do something at it on the event loop, and wait."""

    async def act(floor: Floor) -> T:
        return await action(await floor.table(code))

    if not connection.in_atomic_block:
        # The floor needs connections too, and must not wait for those of threads that wait for it.
        connection.close()
    if _floor is None:
        return _on_passing_floor(act)
    return Context().run(asyncio.run_coroutine_threadsafe, act(_floor), _floor.loop).result()


def publish(topic: str, message: Message) -> None:
    """From any thread: send a message to a topic's listeners in every process."""

    async def tell(floor: Floor) -> None:
        floor.bus.publish(topic, message)

    if _floor is not None:
        _floor.loop.call_soon_threadsafe(_floor.bus.publish, topic, message, context=Context())
    elif settings.REDIS_URL:
        _on_passing_floor(tell)


def drop_sockets(*, user_id: int | None = None, table_code: str | None = None) -> None:
    """Close a user's sockets, or a table's. Browsers that may come back do so at once."""
    if user_id:
        publish(f"user.{user_id}", {"hang_up": True})
    if table_code:
        publish(f"table.{table_code}", {"hang_up": True})


def _on_passing_floor(act: Callable[[Floor], Awaitable[T]]) -> T:
    """Outside `serve`, a command is one more process: same path, same log, but no clock."""

    async def visit() -> T:
        passing = Floor(keeps_time=False)
        try:
            return await act(passing)
        finally:
            await asyncio.gather(*passing.tasks, return_exceptions=True)
            await passing.bus.send_outbox()
            passing.database.close()
            passing.writer.close()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, visit()).result()
