"""Requests start a few at a time and in a fair order, so that no visitor can hold up the tables.

Each page runs on a thread that competes with the event loop for the GIL. A request that waits here
has no thread and no database connection yet. Cookies decide only who goes first: the bound on the
whole process holds whatever a client sends.
"""

from __future__ import annotations

import asyncio
import time
from collections.abc import Hashable
from contextlib import ExitStack
from io import BytesIO
from typing import Any
from weakref import WeakValueDictionary

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpResponse, parse_cookie

from lounge.lib import queues
from lounge.realtime import process
from lounge.realtime.polling import SEEN
from lounge.server import errors
from lounge.server.proxies import Application

FOR_A_BROWSER = 1
FOR_AN_ADDRESS = 32
FOR_THE_PROCESS = 2
# A request that takes longer is most likely waiting for something, so another may start beside it.
LONGEST_HOLD = 0.5
QUICK_ROUND = 0.001
LONGEST_REST = 0.1

REFUSAL = "Too many pages were asked for at once. Try again in a minute."


class PageQueue:
    """ASGI middleware. A request needs a place from its browser, its address and the process."""

    def __init__(self, application: Application) -> None:
        self._application = application
        # An entry lasts for as long as some request holds it or waits for it.
        self._places: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        loop, address, messages = (
            asyncio.get_running_loop(),
            scope["client"][0],
            asyncio.Queue[Any](),
        )
        connected = loop.create_task(_relay(receive, messages, scope["method"] != "POST"))
        with ExitStack() as cleanup, ExitStack() as own, ExitStack() as shared:
            cleanup.callback(connected.cancel)
            try:
                async with asyncio.timeout(queues.LONGEST_WAIT):
                    is_poll = _is_poll(scope)
                    # Polls queue apart, so that a browser's move never waits behind its own poll.
                    await self._take(own, (address, _browser(scope), is_poll), FOR_A_BROWSER)
                    if is_poll and not await _pass_gate(cleanup, connected):
                        await _answer(send, HttpResponse(status=503, headers={"Retry-After": "5"}))
                        return
                    await self._take(shared, address, FOR_AN_ADDRESS)
                    await self._take(shared, None, FOR_THE_PROCESS)
            except TimeoutError:
                await _refuse(scope, send)
                return
            await _give_way()
            if connected.done():
                return
            for places in own, shared:
                cleanup.callback(loop.call_later(LONGEST_HOLD, places.close).cancel)
            queues.on_long_wait.set(lambda: loop.call_soon_threadsafe(shared.close))
            await self._application(scope, messages.get, send)

    async def _take(self, held: ExitStack, key: Hashable, most: int) -> None:
        places = self._places.setdefault(key, asyncio.Semaphore(most))
        await places.acquire()
        held.callback(places.release)


def _is_poll(scope: dict[str, Any]) -> bool:
    return scope["method"] in ("GET", "HEAD") and SEEN.lower().encode() in dict(scope["headers"])


async def _pass_gate(held: ExitStack, gone: asyncio.Task[None]) -> bool:
    """A crowd's polls wait here, where they can neither fill the queue nor slow its sockets."""
    gate = process.runtime().admission.polls
    if entered := await gate.enter(gone):
        held.callback(gate.leave)
    return entered


async def _give_way() -> None:
    """Wait for a quick round of the event loop. A slow one means that moves are being held up."""
    deadline = time.monotonic() + LONGEST_REST
    while (began := time.monotonic()) < deadline:
        await asyncio.sleep(0)
        if (lag := time.monotonic() - began) < QUICK_ROUND:
            return
        await asyncio.sleep(min(5 * lag, deadline - time.monotonic()))


def _browser(scope: dict[str, Any]) -> str | None:
    """As the cookies claim. Those who send none count as one browser at their address."""
    cookies = parse_cookie(dict(scope["headers"]).get(b"cookie", b"").decode("latin-1"))
    return cookies.get(settings.SESSION_COOKIE_NAME) or cookies.get(settings.CSRF_COOKIE_NAME)


async def _relay(receive: Any, messages: asyncio.Queue[Any], may_cancel: bool) -> None:
    """Ends when the caller hangs up.

    Told of that, Django would cancel a form half way: after its view had acted, but before its
    session was saved or its answer kept for the second tap that made the browser hang up.
    """
    while (message := await receive())["type"] != "http.disconnect":
        messages.put_nowait(message)
    if may_cancel:
        messages.put_nowait(message)


async def _refuse(scope: dict[str, Any], send: Any) -> None:
    # The query is left out because it may not be readable.
    request = ASGIRequest(scope | {"query_string": b""}, BytesIO())
    await _answer(send, errors.too_many(request, REFUSAL, personal=False))


async def _answer(send: Any, response: HttpResponse) -> None:
    headers = [(name.encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
