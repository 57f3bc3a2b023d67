"""People at many tables at once, who play from what their sockets show and remember all of it."""

import asyncio
import json
import random
import ssl
import threading
from contextlib import suppress
from html.parser import HTMLParser

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
TLS.check_hostname, TLS.verify_mode = False, ssl.CERT_NONE
# The threaded client reads as it writes, which can lose a request while 1.3 sends its tickets.
TLS.maximum_version = ssl.TLSVersion.TLSv1_2

VOID = {"input", "img", "br", "hr", "meta", "link"}


class Sight(HTMLParser):
    """What matters on a table's page. A hundred whole documents would cost more than the server."""

    def __init__(self):
        super().__init__()
        self._open, self._facts = [], []

    def feed(self, html):
        super().feed(html)
        # Every later region would count as inside it, and so would never replace the old one.
        assert not self._open, "an element was left open"

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name = attributes.get("id")
        if name == "layout":
            self._facts = []
        elif not self._open:
            self._facts = [fact for fact in self._facts if name not in fact[0]]
        within = {*self._open, name}
        if "data-card" in attributes:
            self._facts.append((within, "card", attributes["data-card"]))
        if "data-game-over" in attributes:
            self._facts.append((within, "over", True))
        if attributes.get("name") in ("move", "step") and "disabled" not in attributes:
            self._facts.append((within, attributes["name"], attributes["value"]))
        if tag not in VOID:
            self._open.append(name)

    def handle_endtag(self, tag):
        if tag not in VOID:
            self._open.pop()

    def all(self, kind, inside=None):
        return [
            value
            for within, found, value in self._facts
            if found == kind and (inside is None or inside in within)
        ]

    @property
    def table(self):
        """The step, the call card and the hand."""
        hand = tuple(sorted(self.all("card", "hand")))
        return int(self.all("step")[0]), self.all("card", "call-card")[0], hand


class Person:
    def __init__(self, crowd, code, seat, session):
        self.crowd, self.code, self.seat, self.session = crowd, code, seat, session
        self.stops_at = 0
        """The step at which they wait to be told to play on."""
        self.sight = Sight()
        self.table = None
        self.over = self.connected = False
        self.shown, self.sent, self.close_codes = set(), set(), []
        self.told_to_try_again = 0

    async def stay(self):
        url = self.crowd.url
        options = {
            "additional_headers": {"Cookie": f"sessionid={self.session}"},
            "origin": url,
            "ssl": TLS,
            "proxy": None,
            "open_timeout": 60,
            "ping_interval": None,
        }
        while True:
            with suppress(OSError, WebSocketException):
                async with connect(f"wss{url[5:]}/ws/t/{self.code}/", **options) as socket:
                    thinking = asyncio.create_task(self._think(socket))
                    try:
                        async for frame in socket:
                            self._see(frame)
                    finally:
                        self.connected = False
                        thinking.cancel()
                        self.close_codes.append(socket.close_code)
            await asyncio.sleep(0.5 + random.random())

    def _see(self, frame):
        self.told_to_try_again += "try again" in frame
        self.sight.feed(frame)
        self.over = bool(self.sight.all("over"))
        if self.sight.all("card", "call-card") and not self.over:
            self.table = self.sight.table
            self.shown.add(self.table)
        self.connected = True

    async def _think(self, socket):
        loop, last, again_at = asyncio.get_running_loop(), None, 0
        while True:
            await asyncio.sleep(random.uniform(0.05, 0.3))
            move = self.connected and self._choose()
            # Like anyone, they tap again when nothing seems to have happened.
            if move and ((self.table[0], move) != last or loop.time() > again_at):
                last, again_at = (self.table[0], move), loop.time() + 1
                self.sent.add(last)
                with suppress(WebSocketException):
                    await socket.send(json.dumps({"move": move, "step": last[0]}))

    def _choose(self):
        if self.over or self.table is None or self.table[0] >= self.stops_at:
            return None
        return choose(self.sight.all("move"))


def choose(moves):
    """The same moves always give the same choice, so a deal's length can be known beforehand."""
    if "market" not in moves:
        return None
    if "last-card" in moves:
        return "last-card"
    return min(set(moves) - {"market", "catch"}, default="market")


class Crowd:
    """Runs on a thread of its own until the `with` block ends."""

    def __init__(self, url):
        self.url, self.people = url, []
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever)
        self._stays = []

    def seat(self, tables):
        people = [
            Person(self, table["code"], seat, person["session"])
            for table in tables
            for seat, person in enumerate(table["people"])
        ]
        self.people += people
        self._stays += [asyncio.run_coroutine_threadsafe(one.stay(), self._loop) for one in people]
        return people

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *error):
        failed = [stay for stay in self._stays if stay.done()]
        asyncio.run_coroutine_threadsafe(self._leave(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        for stay in failed:
            stay.result()

    async def _leave(self):
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
