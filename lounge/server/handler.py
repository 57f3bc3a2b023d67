"""Django's ASGI handler, with each request on one thread from the first middleware to the last.

Django's own goes back to the event loop for each `process_view` and for the view. Every view here
is synchronous, so those trips would only cost the page time and interrupt the tables. It also
starts a thread for every request, where this one uses a thread that an earlier request has left.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.db import connections
from django.http import HttpRequest, HttpResponseBase

IDLE_THREADS = 8


class OneThreadHandler(ASGIHandler):
    def __init__(self) -> None:
        super().__init__()
        self._idle: list[ThreadPoolExecutor] = []

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        thread = self._idle.pop() if self._idle else ThreadPoolExecutor(1, "page")
        try:
            async with ThreadSensitiveContext(executor=thread):
                await super().__call__(scope, receive, send)
        except BaseException:
            # Its view may still be running, and keeps its turn in the queue until it ends.
            ended = thread.submit(connections.close_all)
            thread.shutdown(wait=False)
            await asyncio.wrap_future(ended)
            raise
        if len(self._idle) < IDLE_THREADS:
            self._idle.append(thread)
        else:
            thread.shutdown(wait=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)
