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
from functools import cache, partial
from itertools import cycle
from math import inf
from pathlib import Path

from tests.bench import wire
from tests.bench.load import LoadedTable, progress
from tests.support import prepared
from tests.support.people import check_people_played
from tests.support.server import MANAGE, ROOT, EarlierServer, Server
from tests.support.services import Postgres, Redis

_REGION = re.compile(rb'id="(hand|shapes|actions|next)" hx-swap-oob')
STEP = re.compile(rb'name="step" value="(\d+)"')
_HASH = re.compile(rb'name="hash" value="(\w+)"')
_OPEN_MOVE = re.compile(rb'name="move" value="([\w:-]+)"(?![^>]* disabled)')
TOKEN = "b" * 32
LANGUAGES = ["en-gb", *(path.stem for path in sorted(ROOT.glob("locale/*.po")))]
QUIET_SECONDS = 2
LONGEST_TURN = 300


def signed_in(session):
    return {"Cookie": f"sessionid={session}; csrftoken={TOKEN}", "X-CSRFToken": TOKEN}


@cache
def page_version():
    """What a page of this checkout hands back with each socket and poll."""
    script = "from lounge.realtime import versions; print(versions.current())"
    with tempfile.TemporaryDirectory() as folder:
        command = [*MANAGE, "shell", "-v0", "-c", script]
        return subprocess.check_output(command, env=prepared.environment(folder), text=True).strip()


def note_regions(regions, frame):
    """Keep the latest HTML of the regions that have a player's buttons."""
    for region in _REGION.finditer(frame):
        end = frame.find(b"hx-swap-oob", region.end())
        regions[region[1]] = frame[region.end() : end if end > 0 else None]


def choose(regions, calls=True):
    """The first playable card, or else the market. None when it is not this player's turn."""
    actions = _OPEN_MOVE.findall(regions.get(b"actions", b""))
    if b"market" not in actions:
        return None
    plays = _OPEN_MOVE.findall(regions[b"hand"] + regions[b"shapes"])
    if plays and calls and b"last-card" in actions:
        return b"last-card"
    return plays[0] if plays else b"market"


class OurTable(LoadedTable):
    def __init__(self, ports, compress, mixed, code, sessions):
        super().__init__()
        self.ports = [ports[seat % len(ports)] for seat in range(4)]
        self.compress, self.code, self.sessions = compress, code, sessions
        self.languages = [LANGUAGES[seat % len(LANGUAGES) if mixed else 0] for seat in range(4)]
        self.regions = [{} for _ in range(4)]
        self.step, self.over, self._dealing = b"0", False, True
        self._unrated = set()

    async def connect(self):
        everyone = self.expect_everyone()
        self.sockets = [await self.open_socket(seat) for seat in range(4)]
        await everyone
        self._dealing = False

    def open_socket(self, seat):
        cookie = f"sessionid={self.sessions[seat]}; language={self.languages[seat]}"
        path, on_frame = f"/ws/t/{self.code}/", partial(self._on_frame, seat)
        return wire.Socket.connect(self.ports[seat], path, on_frame, cookie, self.compress)

    def move(self):
        self.rated_at = None
        self._unrated = {seat for seat in range(4) if self.languages[seat] == LANGUAGES[0]}
        for seat, regions in enumerate(self.regions):
            if move := choose(regions):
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
        note_regions(self.regions[seat], frame)
        if step := STEP.search(frame):
            self.step = step[1]
        if self._unrated and b"Your rating" in frame:
            self._unrated.discard(seat)
            self.rated_at = None if self._unrated else time.perf_counter()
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
    split = mixed = False

    def __init__(self, servers):
        self.servers = servers
        self.ports = [server.port for server in servers]
        self.rows = servers[0].rows
        self.idle = set()
        """The names of people who are meant not to play."""
        self._tables, self._moves_arranged = [], 0

    def arrange(self, *command):
        """Run a command of the `arrange.py` that came with the servers' code."""
        return self._python("-m", "tests.bench.arrange", *command)

    def run(self, script, *arguments):
        """Run one of today's files in tests/bench on the servers' database, and give its JSON.

        Whatever it imports, even from `tests`, is of the same commit as the servers.
        """
        return self._python("-P", ROOT / "tests" / "bench" / script, *arguments)

    def _python(self, *arguments):
        server = self.servers[0]
        settings = {"DJANGO_SETTINGS_MODULE": "lounge.config.settings"}
        return json.loads(
            subprocess.check_output(
                [sys.executable, *map(str, arguments)],
                env=server.environment | settings | {"PYTHONPATH": str(server.source)},
                cwd=server.source,
            )
        )

    def tables(self, count, compress=True, rounds=1, **house_rules):
        progress(f"dealing {count} tables")
        # The first tables to connect sit idle until the last have, and the clock must not play.
        rules = json.dumps({"turn_seconds": LONGEST_TURN, **house_rules})
        before = self._moves(at_least=0)
        deal = partial(self.arrange, "tables")
        with ThreadPoolExecutor(2) as both:
            halves = both.map(
                deal, (count // 2, count - count // 2), [rules] * 2, [rounds] * 2, "ab"
            )
            arranged = [table for half in halves for table in half]
        self._moves_arranged += self._moves(at_least=0) - before
        # As nginx routes them, unless each table is to be split across the processes.
        routes = cycle([self.ports] if self.split else [[port] for port in self.ports])
        tables = [OurTable(next(routes), compress, self.mixed, **table) for table in arranged]
        self._tables += tables
        return tables

    def start(self):
        for server in self.servers:
            server.start()
        self.pids = [server.process.pid for server in self.servers]

    def check_played(self):
        """People made the moves, and if `load.play` made them, those stored are those shown."""
        stored = self._moves(at_least=self._moves_arranged + 1) - self._moves_arranged
        if shown := sum(table.shown for table in self._tables):
            assert stored == shown, f"{stored} moves were stored, but {shown} were shown"
        return f"{stored} moves stored, all made by people"

    def _moves(self, at_least):
        return check_people_played(self.rows, idle=self.idle, at_least=at_least)


def compared(options):
    """A `(label, commit)` for each lounge to measure: that of `--against`, and then this one."""
    earlier = [(options.against, options.against)] if options.against else []
    return [*earlier, ("this checkout", None)]


@contextmanager
def lounge(database="postgres", processes=1, live_games=True, commit=None, **settings):
    """A lounge with default settings, not yet started, on a database that really syncs to disk.

    With `live_games`, the block fails at its end unless people made the moves. With a `commit`,
    it runs that commit's code.
    """
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        settings = {"WHOT_HOUSE_PACE": None, **settings}
        if database == "postgres":
            postgres = Postgres().start()
            stack.callback(postgres.remove)
            settings["DATABASE_URL"] = postgres.create("lounge")
        if processes > 1:
            redis = Redis().start()
            stack.callback(redis.kill)
            settings["REDIS_URL"] = redis.url
        if commit:
            servers = [EarlierServer(folder, commit, **settings) for _ in range(processes)]
            prepared.earlier_static_files(Path(folder), servers[0].source)
            servers[0].manage("migrate", check=True)
        else:
            servers = [Server(folder, **settings) for _ in range(processes)]
            if database == "postgres":
                prepared.migrated_postgres(settings["DATABASE_URL"])
            else:
                prepared.migrated_sqlite(Path(folder))
        try:
            yield (site := Lounge(servers))
            if live_games:
                site.check_played()
        finally:
            for server in servers:
                if server.process:
                    server.kill()
                    if " ERROR " in server.log:
                        print(server.log[-3000:], file=sys.stderr)
