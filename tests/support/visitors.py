"""People without a browser: real HTTP and real sockets, reading only what a page shows."""

import json
import time
from functools import cached_property

import httpx
from bs4 import BeautifulSoup
from django.test import Client
from websockets.sync.client import connect

from lounge.realtime.versions import RELOAD


class Page:
    """A table's HTML, kept up to date the way htmx would."""

    def __init__(self, html=""):
        self._html, self._regions = html, {}

    @cached_property
    def soup(self):
        """Parsing costs as much as serving, and many a page is never read."""
        return BeautifulSoup(self._html, "html.parser")

    def apply(self, frame):
        if frame == RELOAD:
            return
        for part in BeautifulSoup(frame, "html.parser").find_all(recursive=False):
            old = self._regions.get(part["id"]) or self.soup.find(id=part["id"])
            assert old, f"nowhere to put #{part['id']}"
            old.replace_with(part)
            if part["id"] == "layout":
                self._regions.clear()
            self._regions[part["id"]] = part
            for remembered in ("moves", "over"):
                vars(self).pop(remembered, None)

    def text(self, selector="body"):
        return " ".join(" ".join(found.get_text(" ") for found in self.all(selector)).split())

    def all(self, selector):
        return self.soup.select(selector)

    @property
    def socket_address(self):
        [live] = self.all("[data-socket]")
        return f"{live['data-socket']}?v={live['data-version']}"

    @property
    def step(self):
        return int(self.soup.find("input", attrs={"name": "step"})["value"])

    @cached_property
    def moves(self):
        buttons = self.soup.find_all("button", attrs={"name": "move"})
        return [button["value"] for button in buttons if not button.has_attr("disabled")]

    @property
    def hand(self):
        return [card["data-card"] for card in self.all("#hand [data-card]")]

    @cached_property
    def over(self):
        return bool(self.soup.find(attrs={"data-game-over": True}))

    @property
    def choice(self):
        """A move that gets the game on: call when about to need to, play if possible."""
        moves = [move for move in self.moves if move != "catch"]
        if "last-card" in moves and (len(moves) > 2 or len(self.hand) == 1):
            return "last-card"
        moves = [move for move in moves if move != "semi-last-card"]
        plays = [move for move in moves if move not in ("market", "pass", "last-card")]
        return next(iter(plays or moves), None)


class Visitor:
    """One cookie jar."""

    def __init__(self, server, user=None):
        self.url = server.url
        self.http = httpx.Client(base_url=self.url, follow_redirects=True, timeout=60, verify=False)
        if user:
            client = Client()
            client.force_login(user)
            self.http.cookies.set("sessionid", client.cookies["sessionid"].value, "127.0.0.1")

    def get(self, path, **options):
        return self.http.get(path, **options)

    def post(self, path, **fields):
        if "csrftoken" not in self.http.cookies:
            self.get("/")
        token = self.http.cookies["csrftoken"]
        return self.http.post(path, data={**fields, "csrfmiddlewaretoken": token})

    def open(self, path="/tables/", **fields):
        """Post a form that leads to a table, and give its code."""
        response = self.post(path, **fields)
        assert response.url.path.startswith("/t/"), response.text
        return response.url.path.split("/")[2]

    def page(self, code):
        return Page(self.get(f"/t/{code}/").text)

    def connect(self, path, **options):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        options = {"origin": self.url, "additional_headers": {"Cookie": cookies}, **options}
        address = self.url.replace("http", "ws", 1) + path
        return connect(address, proxy=None, open_timeout=60, max_queue=None, **options).__enter__()

    def watch(self, code, query=""):
        return Tab(self, code, query)


class Tab(Page):
    """A table's page with its socket open. `frames` keeps everything that it was ever sent."""

    def __init__(self, visitor, code, query=""):
        self.frames = [visitor.get(f"/t/{code}/").text]
        super().__init__(self.frames[0])
        self.socket = visitor.connect(self.socket_address + query.replace("?", "&"))
        assert self.read(60)

    def read(self, seconds=0):
        """Apply the next frame, if one comes in time."""
        try:
            self.frames.append(self.socket.recv(seconds))
        except TimeoutError:
            return False
        self.apply(self.frames[-1])
        return True

    def until(self, condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not condition(self):
            assert self.read(max(deadline - time.monotonic(), 0)), (
                f"stuck at: {self.text('#layout')}"
            )
        return self

    def send(self, move, step=None):
        self.socket.send(json.dumps({"move": move, "step": self.step if step is None else step}))

    def sync(self):
        """Wait until the server has dealt with everything that this tab has sent."""
        seen = len(self.frames)
        self.socket.send("{}")
        return self.until(lambda tab: " " in tab.frames[seen:])


def play_to_the_end(*tabs, seconds=180):
    deadline = time.monotonic() + seconds
    while not all(tab.over for tab in tabs):
        assert time.monotonic() < deadline, f"stuck at: {tabs[0].text('#layout')}"
        for tab in tabs:
            # Not a timeout: one that passes while the thread is preempted makes Python's
            # SimpleQueue, which the socket reads from, wait for ever.
            time.sleep(0.002)
            while tab.read():
                pass
            if move := tab.choice:
                tab.send(move)
                assert tab.read(60)
