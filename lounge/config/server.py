"""Daphne, with what a card table needs from it."""

import gc
import socket
from collections.abc import Callable, Sequence
from typing import Any

from daphne.server import Server  # isort: skip (it must install Twisted's reactor first)
from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept
from django.conf import settings
from twisted.internet import reactor

from lounge.config.asgi import application

# Room for every socket of a busy process to come back at once after a restart.
BACKLOG = 4096
HANDSHAKE_SECONDS = 60
LARGEST_FRAME = 4096


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=BACKLOG)
    # Accepted sockets inherit this: a move's frame should not wait for company.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setblocking(False)
    return listener


def run(listener: socket.socket, on_start: Callable[[], None]) -> None:
    """Serve until stopped. `on_start` is called on the running event loop."""

    def ready() -> None:
        if settings.WHOT_COMPRESS_SOCKETS:
            server.ws_factory.setProtocolOptions(perMessageCompressionAccept=_accept_deflate)
        twisted: Any = reactor
        twisted.adoptStreamPort(listener.fileno(), listener.family, server.http_factory)
        twisted.callLater(0, on_start)
        # Collecting everything Django loaded, over and over, pauses every table.
        gc.freeze()
        gc.set_threshold(20_000, 20, 100)

    server = Server(
        application,
        endpoints=["adopted in ready()"],
        ready_callable=ready,
        websocket_connect_timeout=HANDSHAKE_SECONDS,
        websocket_handshake_timeout=HANDSHAKE_SECONDS,
        websocket_max_message_size=LARGEST_FRAME,
        websocket_max_frame_size=LARGEST_FRAME,
    )
    # Daphne insists on an endpoint, but could not report a taken port in one line.
    server.endpoints = []
    server.run()


def _accept_deflate(offers: Sequence[object]) -> PerMessageDeflateOfferAccept | None:
    """A 4 KB window holds the last few updates, which is all that the next one resembles."""
    for offer in offers:
        if isinstance(offer, PerMessageDeflateOffer):
            bits = min(12, offer.request_max_window_bits or 12)
            theirs = 9 if offer.accept_max_window_bits else 0
            return PerMessageDeflateOfferAccept(
                offer, request_max_window_bits=theirs, window_bits=bits, mem_level=4
            )
    return None
