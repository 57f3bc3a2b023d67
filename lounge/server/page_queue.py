"""Requests start a few at a time and in a fair order, so that no visitor can hold up the tables.

Each page runs on a thread that competes with the event loop for the GIL. A request that waits here
has no thread and no database connection yet. Cookies decide only who goes first: the bound on the
whole process holds whatever a client sends.
"""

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
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from lounge.lib import queues
from lounge.lib.errors import TooManyError
from lounge.lib.queues import AsyncQueue, Turn
from lounge.realtime import process
from lounge.realtime.polling import SEEN
from lounge.server import errors
from lounge.server.proxies import Application

FOR_A_BROWSER = 1
FOR_AN_ADDRESS = 32
FOR_THE_PROCESS = 2
# A request that takes longer is most likely waiting for something, so another may start beside it.
LONGEST_TURN = 0.5
IDLE_LAG = 0.001
LONGEST_IDLE_WAIT = 0.1

REFUSAL = _("Too many pages were asked for at once. Try again in a minute.")


class PageQueueMiddleware:
    """A request needs a turn in three queues: its browser's, its address's and the process's."""

    def __init__(self, application: Application) -> None:
        self._application = application
        # A queue lasts for as long as some request is running or waiting in it.
        self._queues: WeakValueDictionary[Hashable, AsyncQueue] = WeakValueDictionary()

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        loop, address, is_poll = asyncio.get_running_loop(), scope["client"][0], _is_poll(scope)
        messages = asyncio.Queue[Any]()
        gone = loop.create_task(_relay(receive, messages, scope["method"] != "POST"))
        with ExitStack() as held:
            held.callback(gone.cancel)
            try:
                async with asyncio.timeout(queues.LONGEST_WAIT):
                    # Polls queue apart, so that a browser's move never waits behind its own poll.
                    browser = address, _browser(scope), is_poll
                    own = held.enter_context(await self._turn(browser, FOR_A_BROWSER))
                    if is_poll:
                        held.enter_context(await process.runtime().admission.polls.turn(gone))
                    shared = held.enter_context(await self._turn(address, FOR_AN_ADDRESS))
                    shared.enter_context(await self._turn(None, FOR_THE_PROCESS))
            except TooManyError:
                await _send_response(send, HttpResponse(status=503, headers={"Retry-After": "5"}))
                return
            except TimeoutError:
                await _refuse(scope, send)
                return
            await _wait_for_idle_loop()
            if gone.done():
                return
            own.close_after(LONGEST_TURN)
            shared.close_after(LONGEST_TURN)
            queues.on_long_wait.set(lambda: loop.call_soon_threadsafe(shared.close))
            await self._application(scope, messages.get, send)

    async def _turn(self, key: Hashable, at_once: int) -> Turn:
        return await self._queues.setdefault(key, AsyncQueue(lambda: at_once)).turn()


def _is_poll(scope: dict[str, Any]) -> bool:
    return scope["method"] in ("GET", "HEAD") and SEEN.lower().encode() in dict(scope["headers"])


async def _wait_for_idle_loop() -> None:
    """Wait until the event loop has no lag, since lag means that moves are being held up."""
    deadline = time.monotonic() + LONGEST_IDLE_WAIT
    while (began := time.monotonic()) < deadline:
        await asyncio.sleep(0)
        if (lag := time.monotonic() - began) < IDLE_LAG:
            return
        await asyncio.sleep(min(5 * lag, deadline - time.monotonic()))


def _browser(scope: dict[str, Any]) -> str | None:
    """As the cookies claim. Those who send none count as one browser at their address."""
    cookies = parse_cookie(dict(scope["headers"]).get(b"cookie", b"").decode("latin-1"))
    return cookies.get(settings.SESSION_COOKIE_NAME) or cookies.get(settings.CSRF_COOKIE_NAME)


async def _relay(receive: Any, messages: asyncio.Queue[Any], may_cancel: bool) -> None:
    """Pass the request's messages on, and return when the client disconnects.

    Told of a disconnect, Django would cancel a form half way: after its view had acted, but
    before its session was saved or its response stored for the duplicate request that follows.
    """
    while (message := await receive())["type"] != "http.disconnect":
        messages.put_nowait(message)
    if may_cancel:
        messages.put_nowait(message)


async def _refuse(scope: dict[str, Any], send: Any) -> None:
    # The query is left out because it may not be readable.
    request = ASGIRequest(scope | {"query_string": b""}, BytesIO())
    translation.activate(translation.get_language_from_request(request))
    await _send_response(send, errors.too_many(request, str(REFUSAL), personal=False))


async def _send_response(send: Any, response: HttpResponse) -> None:
    headers = [(name.encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
