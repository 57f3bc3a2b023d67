"""Bare HTTP and WebSocket clients. The load shares the machine with the server, so is light."""

import asyncio
import time
import zlib

HOST = "127.0.0.1"


class Socket(asyncio.Protocol):
    """Calls `on_frame(bytes)` for each message, and counts the bytes on the wire."""

    def __init__(self, on_frame):
        self.on_frame = on_frame
        self.opened = asyncio.get_running_loop().create_future()
        self.bytes = 0
        self.heard_at = time.perf_counter()
        self.lost = False
        self._buffer = b""
        self._inflate = None

    @classmethod
    async def connect(cls, port, path, on_frame, cookie="", compress=False):
        loop = asyncio.get_running_loop()
        transport, socket = await loop.create_connection(lambda: cls(on_frame), HOST, port)
        offer = "Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits\r\n"
        transport.write(
            f"GET {path} HTTP/1.1\r\nHost: {HOST}:{port}\r\nOrigin: http://{HOST}:{port}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: d2hvdC1sb3VuZ2UtYmVuYw==\r\nCookie: {cookie}\r\n"
            f"{offer if compress else ''}\r\n".encode()
        )
        try:
            await socket.opened
        except asyncio.CancelledError:
            transport.close()
            raise
        return socket

    def send(self, payload, opcode=1):
        if self._inflate and opcode == 1:
            # As a browser does, so that the server pays for inflating it.
            payload = (self._deflate.compress(payload) + self._deflate.flush(zlib.Z_FULL_FLUSH))[
                :-4
            ]
            opcode |= 0x40
        size = len(payload)
        length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        frame = bytes([0x80 | opcode]) + length + b"\0\0\0\0" + payload
        self.bytes += len(frame)
        self.transport.write(frame)

    def close(self):
        self.transport.abort()

    def connection_made(self, transport):
        self.transport = transport

    def connection_lost(self, error):
        self.lost = True
        if not self.opened.done():
            self.opened.set_exception(ConnectionError("closed during the handshake"))

    def data_received(self, data):
        self.bytes += len(data)
        self.heard_at = time.perf_counter()
        self._buffer += data
        if self.opened.done() or self._shake_hands():
            while self._take_frame():
                pass

    def _shake_hands(self):
        head, found, rest = self._buffer.partition(b"\r\n\r\n")
        if not found:
            return False
        if not head.startswith(b"HTTP/1.1 101"):
            self.opened.set_exception(ConnectionError(head[:40].decode()))
            self.close()
            return False
        if b"permessage-deflate" in head:
            self._inflate, self._deflate = zlib.decompressobj(-15), zlib.compressobj(6, 8, -9, 1)
        self._buffer = rest
        self.opened.set_result(None)
        return True

    def _take_frame(self):
        buffer = self._buffer
        if len(buffer) < 2:
            return False
        size = buffer[1]
        start = {126: 4, 127: 10}.get(size, 2)
        size = int.from_bytes(buffer[2:start]) if start > 2 else size
        if len(buffer) < start + size:
            return False
        payload, self._buffer = buffer[start : start + size], buffer[start + size :]
        if buffer[0] & 0x0F == 9:
            self.send(payload, opcode=10)
        elif buffer[0] & 0x0F == 1:
            packed = buffer[0] & 0x40
            self.on_frame(
                self._inflate.decompress(payload + b"\0\0\xff\xff") if packed else payload
            )
        return True


async def request(port, path, body=None, headers=None):
    """One HTTP request, a POST if it has a body. Gives the status and the raw response."""
    reader, writer = await asyncio.open_connection(HOST, port)
    headers = {
        "Host": f"{HOST}:{port}",
        "Connection": "close",
        "Content-Type": "application/x-www-form-urlencoded",
        "Content-Length": len(body or ""),
        **(headers or {}),
    }
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    writer.write(f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\n{lines}\r\n".encode())
    writer.write((body or "").encode())
    try:
        response = await reader.read()
    finally:
        writer.close()
    if not response:
        raise ConnectionError("closed with no answer")
    return int(response[9:12]), response
