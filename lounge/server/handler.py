"""Django's ASGI handler, with each request on one thread from the first middleware to the last.

Django's own goes back to the event loop for each `process_view` and for the view. Every view here
is synchronous, so those trips would only cost the page time and interrupt the tables.
"""

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase


class OneThreadHandler(ASGIHandler):
    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)
