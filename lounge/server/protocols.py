"""Daphne's connections, each with a bound on the memory and time that it can make us spend."""

import asyncio
import socket
from collections import deque
from typing import Any, Self

from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketFactory, WebSocketProtocol
from twisted.web.http import HTTPChannel, Request

from lounge.lib import uploads

IDLE_SECONDS = 60
# From a request's first byte to its last.
REQUEST_SECONDS = 30
LARGEST_BODY = 256 * 1024
# With a permit. A file that is only somewhat too large gets as far as its form's own refusal.
LARGEST_UPLOAD = 2 * uploads.LARGEST_FILE
UPLOAD_SECONDS = 10 * 60
LARGEST_FRAME = 4096
# Far more than the limit on messages lets through, so whoever gets here is about to be told so.
LONGEST_QUEUE = 200
KERNEL_BUFFER = 64 * 1024
LARGEST_BACKLOG = 128 * 1024
LARGEST_BUFFERED_ANSWER = 4 * 2**20

SERVICE_RESTART = 1012


class BoundedRequest(WebRequest):
    """Twisted would spool a body of any size to disk before Django saw it."""

    _size = 0
    _largest = LARGEST_BODY

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        # Django reads the form. Twisted would read it first, on the event loop.
        self._parsePOSTFormSubmission = False
        if (cookie := self.getCookie(uploads.COOKIE.encode())) and uploads.is_permit(cookie):
            self._largest = LARGEST_UPLOAD
            self.channel.setTimeout(UPLOAD_SECONDS)

    def handleContentChunk(self, data: bytes) -> None:
        self._size += len(data)
        if self._size <= self._largest:
            super().handleContentChunk(data)

    def process(self) -> None:
        if self._size > self._largest:
            self.basic_error(413, b"Content Too Large", "That is more than any form here takes.")
        elif self.method in (b"GET", b"HEAD") and self._has_gone():
            self.transport.abortConnection()
        else:
            super().process()

    async def wait_for_reader(self) -> None:
        """Twisted would hold the whole of a large download in memory for a slow line."""
        if self.sentLength > LARGEST_BUFFERED_ANSWER:
            while self.channel and self.channel._waitingForTransport:
                await asyncio.sleep(0.02)

    def _has_gone(self) -> bool:
        """Whether the client gave up while its request sat unread. A form still counts."""
        try:
            return not self.transport.getHandle().recv(1, socket.MSG_PEEK)
        except BlockingIOError:
            return False
        except OSError:
            return True


class BoundedChannel(HTTPChannel):
    """Twisted starts its timeout afresh at each byte, so a request could drip in for ever."""

    def resetTimeout(self) -> None:
        if self.timeOut == IDLE_SECONDS:
            self.setTimeout(REQUEST_SECONDS)

    def allContentReceived(self) -> None:
        # Twisted stops the timeout here, and starts the same one again after the answer.
        self.setTimeout(IDLE_SECONDS)
        super().allContentReceived()

    def requestDone(self, request: Request) -> None:
        # A connection that is to close would otherwise wait for ever for its answer to be read.
        self.setTimeout(IDLE_SECONDS)
        super().requestDone(request)


class BoundedHTTPFactory(HTTPFactory):
    protocol = BoundedChannel

    def buildProtocol(self, address: Any) -> Any:
        channel = super().buildProtocol(address)
        channel.requestFactory = BoundedRequest
        channel.timeOut = IDLE_SECONDS
        return channel


class BoundedSocket(WebSocketProtocol):
    """Daphne queues without end in both directions. This drops a reader that has stalled."""

    _backlog: int | None = None
    """What has been sent since Twisted's buffer filled, or None while it has room."""

    # Daphne's own are the same, but in Python, and it looks a socket up three times for each send.
    __hash__, __eq__ = object.__hash__, object.__eq__

    @classmethod
    def configured_by(cls, factory: WebSocketFactory) -> type[Self]:
        """Autobahn would copy its options to each socket, and pretty-print them for no reader."""
        options = {name: getattr(factory, name) for name in cls.CONFIG_ATTRS}
        # A function kept on a class would be taken for a method.
        options["perMessageCompressionAccept"] = staticmethod(factory.perMessageCompressionAccept)
        return type(cls.__name__, (cls,), options | {"CONFIG_ATTRS": []})

    def onOpen(self) -> None:
        super().onOpen()
        self.transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER)
        # Twisted tells a transport's producer when its buffer fills and empties.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)

    def onClose(self, wasClean: bool, code: int | None, reason: str | None) -> None:
        # Daphne never hears of a handshake that Autobahn refuses, and would raise.
        if hasattr(self, "server"):
            super().onClose(wasClean, code, reason)

    def dataReceived(self, data: bytes) -> None:
        # Autobahn's own first colours a line for a debug log that is off.
        self._dataReceived(data)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self._perMessageCompress:
            # Autobahn makes one for each message, but would keep its 8 KB until the next.
            self._perMessageCompress._decompressor = None
        if self.application_queue.qsize() < LONGEST_QUEUE:
            super().onMessage(payload, isBinary)

    def serverSend(self, content: Any, binary: bool = False) -> None:
        """Send at the end of the loop's round. Python runs slower between system calls."""
        if not _unsent:
            asyncio.get_running_loop().call_soon(_send_unsent)
        _unsent.append((self, content if binary else content.encode(), binary))

    def sendCloseFrame(self, *args: Any, **options: Any) -> None:
        _send_unsent()
        super().sendCloseFrame(*args, **options)

    def sendMessage(self, payload: bytes, isBinary: bool = False) -> None:
        # Autobahn would hold what we send to the limit meant for what we receive.
        self.maxMessagePayloadSize = 0
        try:
            super().sendMessage(payload, isBinary)
        finally:
            self.maxMessagePayloadSize = LARGEST_FRAME

    def sendData(self, data: bytes, *args: Any, **options: Any) -> None:
        if self._backlog is not None:
            self._backlog += len(data)
            if self._backlog > LARGEST_BACKLOG:
                self.dropConnection(abort=True)
                return
        # Twisted would buffer it and ask to be woken, which nearly doubles the cost of a send.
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


_unsent: deque[tuple[BoundedSocket, bytes, bool]] = deque()


def _send_unsent() -> None:
    while _unsent:
        protocol, payload, binary = _unsent.popleft()
        if protocol.state == protocol.STATE_OPEN:
            protocol.sendMessage(payload, binary)
