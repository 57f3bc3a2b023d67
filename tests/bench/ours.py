"""The lounge under load: its real server, and clients that read its HTML as a page would."""

import json
import re
import secrets
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import cycle
from math import inf
from pathlib import Path

from tests.bench import wire
from tests.bench.load import LoadedTable, progress
from tests.support import prepared
from tests.support.server import ROOT, Server
from tests.support.services import Postgres, Redis

_REGION = re.compile(rb'id="(hand|shapes|actions|next)" hx-swap-oob')
_STEP = re.compile(rb'name="step" value="(\d+)"')
_HASH = re.compile(rb'name="hash" value="(\w+)"')
_OPEN_MOVE = re.compile(rb'name="move" value="([\w:-]+)"(?![^>]* disabled)')
TOKEN = "b" * 32
QUIET_SECONDS = 2
LONGEST_TURN = 300


def signed_in(session):
    return {"Cookie": f"sessionid={session}; csrftoken={TOKEN}", "X-CSRFToken": TOKEN}


class OurTable(LoadedTable):
    def __init__(self, ports, compress, code, sessions):
        super().__init__()
        self.ports = [ports[seat % len(ports)] for seat in range(4)]
        self.compress, self.code, self.sessions = compress, code, sessions
        self.regions = [{} for _ in range(4)]
        self.step, self.over, self._dealing = b"0", False, True

    async def connect(self):
        everyone = self.expect_everyone()
        self.sockets = [await self.open_socket(seat) for seat in range(4)]
        await everyone
        self._dealing = False

    def open_socket(self, seat):
        cookie, on_frame = f"sessionid={self.sessions[seat]}", partial(self._on_frame, seat)
        path = f"/ws/t/{self.code}/"
        return wire.Socket.connect(self.ports[seat], path, on_frame, cookie, self.compress)

    def move(self):
        for seat, regions in enumerate(self.regions):
            actions = _OPEN_MOVE.findall(regions[b"actions"])
            if b"market" in actions:
                plays = _OPEN_MOVE.findall(regions[b"hand"] + regions[b"shapes"])
                call = plays and b"last-card" in actions
                move = b"last-card" if call else plays[0] if plays else b"market"
                self.sockets[seat].send(b'{"move":"%b","step":%b}' % (move, self.step))
                return
        raise RuntimeError(f"Nobody can move at {self.code}")

    async def play_again(self):
        self._dealing, dealt = True, self.expect_everyone()
        for seat, regions in enumerate(self.regions):
            shown, cut = _HASH.search(regions[b"next"])[1], secrets.token_hex(16).encode()
            self.sockets[seat].send(b'{"again":true,"hash":"%b","cut":"%b"}' % (shown, cut))
        await dealt
        self._dealing = self.over = False

    def keep_alive(self):
        for socket in self.sockets:
            if socket.heard_at < time.perf_counter() - QUIET_SECONDS:
                # A browser has one ping out at a time.
                socket.heard_at = inf
                socket.send(b"{}")

    def _on_frame(self, seat, frame):
        for region in _REGION.finditer(frame):
            end = frame.find(b"hx-swap-oob", region.end())
            self.regions[seat][region[1]] = frame[region.end() : end if end > 0 else None]
        if step := _STEP.search(frame):
            self.step = step[1]
        if b"data-game-over" in frame:
            self.over = True
        elif b'id="result-title"' in frame:
            return  # A round has ended, and its last move counts as shown once the next is dealt.
        elif self._dealing and b'id="hand"' in frame:
            self.arrived(seat)
            return
        if b'id="notice"' in frame:
            self.refused(frame.decode())
        elif b'id="latest"' in frame and not self._dealing:
            self.arrived(seat)


class Lounge:
    split = False

    def __init__(self, servers):
        self.servers = servers
        self.ports = [server.port for server in servers]
        self._moves_arranged = 0

    def arrange(self, *command):
        settings = {"DJANGO_SETTINGS_MODULE": "lounge.config.settings"}
        return json.loads(
            subprocess.check_output(
                [sys.executable, "-m", "tests.bench.arrange", *map(str, command)],
                env=self.servers[0].environment | settings,
                cwd=ROOT,
            )
        )

    def tables(self, count, compress=True, rounds=1, **house_rules):
        progress(f"dealing {count} tables")
        # The first tables to connect sit idle until the last have, and the clock must not play.
        rules = json.dumps({"turn_seconds": LONGEST_TURN, **house_rules})
        before = self.arrange("moves")
        deal = partial(self.arrange, "tables")
        with ThreadPoolExecutor(2) as both:
            halves = both.map(
                deal, (count // 2, count - count // 2), [rules] * 2, [rounds] * 2, "ab"
            )
            arranged = [table for half in halves for table in half]
        self._moves_arranged += self.arrange("moves") - before
        # As nginx routes them, unless each table is to be split across the processes.
        routes = cycle([self.ports] if self.split else [[port] for port in self.ports])
        return [OurTable(next(routes), compress, **table) for table in arranged]

    def start(self):
        for server in self.servers:
            server.start()
        self.pids = [server.process.pid for server in self.servers]

    def check_stored(self, tables):
        shown = sum(table.shown for table in tables)
        stored = self.arrange("moves") - self._moves_arranged
        assert stored == shown, (
            f"{stored} moves were stored, but {shown} were shown; "
            f"the clock made {len(self.arrange('timeouts'))}"
        )
        return f"{stored} moves stored, {shown} shown"


@contextmanager
def lounge(database="postgres", processes=1, **settings):
    """A lounge with default settings, not yet started, on a database that really syncs to disk."""
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        settings = {"WHOT_HOUSE_PACE": None, **settings}
        if database == "postgres":
            postgres = Postgres().start()
            stack.callback(postgres.remove)
            settings["DATABASE_URL"] = prepared.migrated_postgres(postgres.create("lounge"))
        else:
            prepared.migrated_sqlite(Path(folder))
        if processes > 1:
            redis = Redis().start()
            stack.callback(redis.kill)
            settings["REDIS_URL"] = redis.url
        servers = [Server(folder, **settings) for _ in range(processes)]
        try:
            yield Lounge(servers)
        finally:
            for server in servers:
                if server.process:
                    server.kill()
                    if " ERROR " in server.log:
                        print(server.log[-3000:], file=sys.stderr)
