"""A browser's tab that goes from one live page to the next, and asks for all that a real one does.

tests/browser/test_blank_page.py compares its requests with Chromium's.
"""

import asyncio
import gzip
import re
import secrets
from contextlib import suppress
from functools import cache
from urllib.parse import urlencode, urljoin

import brotli

from tests.bench import wire
from tests.bench.browser import ANSWER, ATTEMPT, PAUSES, QUIET, jittered

_NOSCRIPT = re.compile(r"<noscript>.*?</noscript>", re.DOTALL)
_LINKED = re.compile(r'\s(?:href|src)="(/static/[^"]+\.(?:css|js))"')
_IMPORTED = re.compile(r'(?:\bfrom|@import)\s*(?:url\()?"([^"]+\.(?:css|js))"')
_BLANK = re.compile(r'id="blank" data-address="([^"]+)" data-for="([^"]+)"')
_DECODERS = {"br": brotli.decompress, "gzip": gzip.decompress, "": bytes}


class _Socket(wire.Socket):
    def connection_lost(self, error):
        super().connection_lost(error)
        self.on_frame(None)


class Tab:
    def __init__(self, port):
        token = secrets.token_hex(16)
        self.port, self.cookies = port, {"csrftoken": token}
        self.files = set()
        """The scripts and stylesheets in its cache."""
        self.is_live = False
        self._socket = self._connection = self._blank = None
        self._kept = {}
        """The blank pages in its cache, by their address and the cookies that they vary with."""
        self._frames = asyncio.Queue()

    async def ask(self, path, fields=None):
        """Like a person, it tries again until the lounge answers."""
        body = None if fields is None else urlencode(fields)
        while True:
            with suppress(OSError):
                status, headers, text = await self._request(path, body)
                if status < 400:
                    return headers.get("location", text)
                assert status in (429, 503), text
            await asyncio.sleep(jittered(PAUSES[1]))

    async def visit(self, path, every=QUIET):
        """Load a page and its files, and keep it live. It pings or polls `every` so many seconds.

        The page before it stays live until this one has come.
        """
        return await self._open(path, await self.ask(path), every)

    async def follow(self, path):
        """Go where the page is led: as live.js does, by its blank page if it can."""
        if self._blank and self.is_live and path.startswith(self._blank[2]):
            return await self._open(path, await self._fetch_blank(self._blank[1]), QUIET)
        return await self.visit(path)

    async def frame(self):
        """The next thing that the page is sent. Each new socket gives one, even if it is blank."""
        frame = await self._frames.get()
        return frame.result() if isinstance(frame, asyncio.Task) else frame

    def send(self, message):
        if self.is_live:
            self._socket.send(message.encode())

    def close(self):
        if self._connection:
            self._connection.cancel()
        if self._socket:
            self._socket.close()
        self._frames, self.is_live = asyncio.Queue(), False

    async def _open(self, path, page, every):
        self.close()
        await self._fetch(_LINKED.findall(_NOSCRIPT.sub("", page.partition("</head>")[0])))
        if blank := _BLANK.search(page):
            await self._fetch_blank(blank[1])
        self._blank = blank
        if "data-socket" in page:
            self._connection = asyncio.create_task(self._keep_live(path, page, every))
            # It never ends unless it fails, and then `frame` raises its error.
            self._connection.add_done_callback(self._frames.put_nowait)
        return page

    async def _fetch_blank(self, address):
        if (key := (address, self._cookie)) not in self._kept:
            self._kept[key] = await self.ask(address)
        return self._kept[key]

    async def _fetch(self, files):
        """Those that are not in its cache, and then whatever they import."""

        async def fetch(address):
            await self._fetch(_imports(address, await self.ask(address)))

        new = set(files) - self.files
        self.files |= new
        await asyncio.gather(*map(fetch, new))

    async def _request(self, path, body=None, headers=None):
        usual = {"Cookie": self._cookie, "Accept-Encoding": "gzip, deflate, br"}
        usual["X-CSRFToken"] = self.cookies["csrftoken"]
        status, response = await wire.request(self.port, path, body, usual | (headers or {}))
        head, _, content = response.partition(b"\r\n\r\n")
        lines = re.findall(r"\r\n([\w-]+): ([^\r]*)", head.decode("latin-1"))
        answer = {name.lower(): value for name, value in lines}
        for name, value in lines:
            if name.lower() == "set-cookie":
                self.cookies.update([value.partition(";")[0].split("=", 1)])
        if len(content) < int(answer.get("content-length", 0)):
            raise ConnectionError("the answer was cut short")
        return status, answer, _DECODERS[answer.get("content-encoding", "")](content).decode()

    @property
    def _cookie(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    async def _keep_live(self, path, page, every):
        version, seen = (_attribute(page, name) for name in ("data-version", "data-seen"))
        query = f"seen={seen}"
        while True:
            polling = asyncio.create_task(self._poll(path, version, seen, every))
            try:
                with suppress(OSError):
                    await self._listen(f"/ws{path}?v={version}&{query}", every, polling)
            finally:
                polling.cancel()
            query, seen, self.is_live = "dropped", "", False
            if not self._socket or self._socket.lost:
                await asyncio.sleep(jittered(PAUSES[1]))

    async def _listen(self, address, every, polling):
        """Until the socket closes. If it goes silent this raises TimeoutError, an OSError."""
        heard = asyncio.Queue()
        if self._socket:
            self._socket.close()
        async with asyncio.timeout(ATTEMPT):
            self._socket = await _Socket.connect(
                self.port, address, heard.put_nowait, self._cookie, compress=True
            )
            frame = await heard.get()
        while frame is not None:
            polling.cancel()
            self.is_live = True
            self._frames.put_nowait(frame.decode())
            ping = asyncio.get_running_loop().call_later(every, self.send, "{}")
            try:
                async with asyncio.timeout(every + ANSWER):
                    frame = await heard.get()
            finally:
                ping.cancel()

    async def _poll(self, path, version, seen, every):
        """For as long as a socket keeps the page waiting."""
        await asyncio.sleep(max(ANSWER, every))
        while True:
            asking = {"HX-Request": "true", "X-Seen": seen, "X-Version": version}
            with suppress(OSError):
                _, headers, _ = await self._request(path, headers=asking)
                seen = headers.get("x-seen", seen)
            await asyncio.sleep(every)


def _attribute(page, name):
    """A page of version 0.2.0 has no data-version."""
    found = re.search(f'{name}="([^"]*)"', page)
    return found[1] if found else ""


@cache
def _imports(address, text):
    return [urljoin(address, one) for one in _IMPORTED.findall(text)]
