"""A page's socket is at the page's own address, with /ws in front, so the URLconf routes both."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from django.http import HttpRequest
from django.urls import Resolver404, resolve
from django.utils.encoding import escape_uri_path

from lounge.realtime.sockets import LiveSocket

View = TypeVar("View", bound=Callable[..., Any])

PREFIX = "/ws"


def with_socket(new_socket: Callable[[], LiveSocket]) -> Callable[[View], View]:
    """Give a view's address a socket."""

    def mark(view: View) -> View:
        vars(view)["new_socket"] = new_socket
        return view

    return mark


def socket_address(request: HttpRequest) -> str:
    return PREFIX + escape_uri_path(request.path)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    socket: LiveSocket = _Unknown()
    if scope["path"].startswith(f"{PREFIX}/"):
        with suppress(Resolver404):
            match = resolve(scope["path"].removeprefix(PREFIX))
            socket = getattr(match.func, "new_socket", _Unknown)()
            socket.arguments = match.kwargs
    await socket(scope, receive, send)


class _Unknown(LiveSocket):
    """A page that asks for a socket which this version does not have is from another version."""

    async def admits(self) -> bool:
        return bool(self.scope["path"].startswith(f"{PREFIX}/"))

    def is_outdated(self) -> bool:
        return True
