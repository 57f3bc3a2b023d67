"""Running Daphne, with socket compression and a graceful stop."""

import asyncio
import socket
import sys
import time
from collections.abc import Callable, Sequence
from typing import Any

from daphne.server import Server  # isort: skip (it must install Twisted's reactor first)
from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept
from django.conf import settings
from twisted.internet import defer, reactor

from lounge.server.protocols import LARGEST_FRAME, BoundedHTTPFactory, BoundedSocket
from lounge.server.proxies import Application
from lounge.tables import live

# Longer than a browser waits.
HANDSHAKE_SECONDS = 60
# Long enough to finish a form whose browser has disconnected, even if it is queued for hashing.
ABANDONED_FORM_SECONDS = 60
DRAIN_SECONDS = 10
# Each send lets go of the GIL, and by default the loop would wait 5 ms to have it back.
GIL_SWITCH_SECONDS = 0.001


class LoungeServer(Server):
    port: Any

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        await super().handle_reply(protocol, message)
        if message.get("more_body"):
            await protocol.wait_for_reader()

    def kill_all_applications(self) -> "defer.Deferred[None]":
        """Daphne calls this on SIGTERM, and would cut off every request where it stood."""
        return defer.Deferred.fromFuture(asyncio.ensure_future(self._drain()))

    async def _drain(self) -> None:
        self.port.stopListening()
        live.tables().stop_clocks()
        deadline = time.monotonic() + DRAIN_SECONDS
        while time.monotonic() < deadline:
            for protocol in list(self.connections):
                if isinstance(protocol, BoundedSocket):
                    protocol.send_elsewhere()
            working = self._working()
            # This also gives the last responses time to be written to their sockets.
            await asyncio.sleep(0.1)
            if not (working or self._working()):
                return

    def _working(self) -> bool:
        tasks = (details.get("application_instance") for details in self.connections.values())
        return any(task and not task.done() for task in tasks)


def run(application: Application, listener: socket.socket, on_start: Callable[[], None]) -> None:
    """Serve until stopped. `on_start` is called on the running event loop."""

    def ready() -> None:
        if settings.WHOT_COMPRESS_SOCKETS:
            server.ws_factory.setProtocolOptions(perMessageCompressionAccept=_accept_deflate)
        twisted: Any = reactor
        # Say why with a close code, where Autobahn would only drop the connection.
        server.ws_factory.setProtocolOptions(failByDrop=False)
        server.ws_factory.protocol = BoundedSocket.configured_by(server.ws_factory)
        pages = BoundedHTTPFactory(server)
        server.port = twisted.adoptStreamPort(listener.fileno(), listener.family, pages)
        listener.close()
        twisted.callLater(0, on_start)
        sys.setswitchinterval(GIL_SWITCH_SECONDS)

    server = LoungeServer(
        application,
        endpoints=["adopted in ready()"],
        ready_callable=ready,
        server_name="",
        application_close_timeout=ABANDONED_FORM_SECONDS,
        websocket_connect_timeout=HANDSHAKE_SECONDS,
        websocket_handshake_timeout=HANDSHAKE_SECONDS,
        websocket_max_message_size=LARGEST_FRAME,
        websocket_max_frame_size=LARGEST_FRAME,
    )
    # Daphne insists on an endpoint, but could not report a taken port in one line.
    server.endpoints = []
    server.run()


def _accept_deflate(offers: Sequence[object]) -> PerMessageDeflateOfferAccept | None:
    """A 4 KB window holds the last few updates, which is all that the next one resembles.

    What a browser sends is too short to need a window, so each of its messages stands alone.
    """
    for offer in offers:
        if isinstance(offer, PerMessageDeflateOffer):
            bits = min(12, offer.request_max_window_bits or 12)
            theirs = 9 if offer.accept_max_window_bits else 0
            return PerMessageDeflateOfferAccept(
                offer,
                request_no_context_takeover=True,
                request_max_window_bits=theirs,
                window_bits=bits,
                mem_level=2,
            )
    return None
