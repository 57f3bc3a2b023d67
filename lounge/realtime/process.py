"""This process's runtime, and the ways to reach it from a view or a command."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from typing import Any, TypeVar

from django.conf import settings
from django.db import connection
from django.utils import translation

from lounge.lib.commits import after_commit
from lounge.realtime import presence
from lounge.realtime.messages import Changed, Message
from lounge.realtime.runtime import Runtime

T = TypeVar("T")

running: Runtime | None = None
"""None outside `serve`."""


def start() -> Runtime:
    """Start the runtime on the running event loop. `serve` does this once."""
    global running
    running = Runtime()
    return running


def runtime() -> Runtime:
    if running is None:
        raise RuntimeError("Live pages run only under `serve` or `runserver`")
    return running


def database_unreachable() -> bool:
    return running is not None and running.database.unreachable


def run(work: Callable[[Runtime], Coroutine[Any, Any, T]]) -> T:
    """From a thread: do something on the event loop, and wait for it."""
    if not connection.in_atomic_block:
        # The loop needs connections too, and must not wait for those of threads that wait for it.
        connection.close()
    language = translation.get_language()

    async def in_language(runtime: Runtime) -> T:
        translation.activate(language)
        return await work(runtime)

    if running is not None:
        started = Context().run(
            asyncio.run_coroutine_threadsafe, in_language(running), running.loop
        )
        return started.result()

    async def with_own_runtime() -> T:
        own = Runtime()
        try:
            return await in_language(own)
        finally:
            await own.close()

    # Outside `serve`, a command is one more process for as long as the work takes.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, with_own_runtime()).result()


def publish(topic: str, message: Message) -> None:
    """From any thread: send a message to a topic's listeners in every process."""

    async def tell(own: Runtime) -> None:
        own.bus.publish(topic, message)

    if running is not None:
        running.loop.call_soon_threadsafe(running.bus.publish, topic, message, context=Context())
    elif settings.REDIS_URL:
        run(tell)


def publish_on_commit(topic: str, message: Message) -> None:
    after_commit(publish, topic, message)


def note_page_load(topic: str, user_id: int) -> None:
    """List someone who has asked for a live page, and may have no socket."""
    if running is not None and running.presence.lists(topic, user_id):
        return  # The row would be deleted when the socket that lists them closes.
    if presence.store_page_load(topic, user_id):
        publish(topic, Changed())


def user_topic(user_id: int) -> str:
    """Every socket of a user listens here."""
    return f"user.{user_id}"
