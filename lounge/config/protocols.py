"""Daphne's connections, each with a bound on the memory that it can make us spend."""

import socket
from struct import pack
from typing import Any

from autobahn.exception import Disconnected
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol

LARGEST_BODY = 256 * 1024
LARGEST_FRAME = 4096
# Far more than the limit on messages lets through, so whoever gets here is about to be told so.
LONGEST_QUEUE = 200
KERNEL_BUFFER = 64 * 1024
LARGEST_BACKLOG = 128 * 1024

# From RFC 6455 and RFC 7692.
FINAL, COMPRESSED, TEXT, BINARY = 0x80, 0x40, 1, 2
SERVICE_RESTART = 1012


class BoundedRequest(WebRequest):
    """Twisted would spool a body of any size to disk before Django saw it."""

    _size = 0

    def handleContentChunk(self, data: bytes) -> None:
        self._size += len(data)
        if self._size <= LARGEST_BODY:
            super().handleContentChunk(data)

    def process(self) -> None:
        if self._size > LARGEST_BODY:
            self.basic_error(413, b"Content Too Large", "That is more than any form here takes.")
        else:
            super().process()


class BoundedHTTPFactory(HTTPFactory):
    def buildProtocol(self, address: Any) -> Any:
        channel = super().buildProtocol(address)
        channel.requestFactory = BoundedRequest
        return channel


class BoundedSocket(WebSocketProtocol):
    """Daphne queues without end in both directions. This drops a reader that has stalled."""

    _backlog: int | None = None
    """What has been sent since Twisted's buffer filled, or None while it has room."""

    def onOpen(self) -> None:
        super().onOpen()
        self.transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER)
        # Twisted tells a transport's producer when its buffer fills and empties.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self.application_queue.qsize() < LONGEST_QUEUE:
            super().onMessage(payload, isBinary)

    def dataReceived(self, data: bytes) -> None:
        # Autobahn's own first builds a coloured debug line, whether or not anyone is logging.
        self._dataReceived(data)

    def sendMessage(self, payload: bytes, isBinary: bool = False) -> None:
        """One frame. Autobahn's is slower, and holds it to the limit meant for what we receive."""
        if self.state != self.STATE_OPEN:
            raise Disconnected("the socket has closed")
        first = FINAL | (BINARY if isBinary else TEXT)
        if deflate := self._perMessageCompress:
            deflate.start_compress_message()
            payload = deflate.compress_message_data(payload) + deflate.end_compress_message()
            first |= COMPRESSED
        if (size := len(payload)) < 126:
            header = pack("!BB", first, size)
        else:
            header = (
                pack("!BBH", first, 126, size) if size < 2**16 else pack("!BBQ", first, 127, size)
            )
        self.sendData(header + payload)

    def sendData(self, data: bytes, *args: Any, **options: Any) -> None:
        if self._backlog is not None:
            self._backlog += len(data)
            if self._backlog > LARGEST_BACKLOG:
                self.dropConnection(abort=True)
                return
        # Twisted would buffer it and ask to be woken, which costs more than the send itself.
        transport = self.transport
        is_idle = not (transport.dataBuffer or transport._tempDataLen or transport.disconnecting)
        if is_idle and self.state == self.STATE_OPEN and transport.connected:
            sent = transport.writeSomeData(data)
            data = data[sent:] if isinstance(sent, int) else data
        if data:
            super().sendData(data, *args, **options)

    def pauseProducing(self) -> None:
        self._backlog = self._backlog or 0

    def resumeProducing(self) -> None:
        self._backlog = None

    def stopProducing(self) -> None:
        """Twisted's word that the connection has gone, which `onClose` hears too."""

    def send_elsewhere(self) -> None:
        if self.state == self.STATE_OPEN:
            self.sendCloseFrame(code=SERVICE_RESTART)
