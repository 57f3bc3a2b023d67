"""A whole installation on loopback, behind nginx and HTTPS."""

import json
import re
from contextlib import ExitStack, contextmanager

import httpx
from django.utils import timezone

from lounge.tables.games.state import GameState
from lounge.tables.models import Game
from lounge.tables.values.entries import Entry
from tests.support import prepared
from tests.support.people import check_people_played, last_game
from tests.support.server import WarmServer
from tests.support.services import Nginx, Postgres, Redis, wait_until

METRICS_TOKEN = "a-token-for-the-tests"


class Site:
    postgres = redis = None

    def __init__(self, nginx):
        self.nginx, self.url, self.servers = nginx, nginx.url, []

    def start(self):
        """Start every process that is not running, all at the same moment."""
        stopped = [one for one in self.servers if not one.process or one.process.poll() is not None]
        for server in stopped:
            server.start(wait=False)
        for server in stopped:
            server.wait_until_open()

    def kill(self):
        for server in self.servers:
            if server.process:
                server.kill()

    def health(self):
        return [get(server, "/healthz").json() for server in self.servers]

    def wait_until_healthy(self):
        wait_until(lambda: all("down" not in one.values() for one in self.health()), "health")

    def metric(self, name):
        headers = {"Authorization": f"Bearer {METRICS_TOKEN}"}
        texts = [get(server, "/metrics", headers=headers).text for server in self.servers]
        return [float(re.search(rf"^{name} (\S+)", text, re.MULTILINE)[1]) for text in texts]

    def arrange(self, function, *arguments):
        """Call a function of `arranging` in another process on this database."""
        call = f"print(json.dumps(arranging.{function}(*{arguments!r})))"
        script = f"import json; from tests.faults import arranging; {call}"
        return json.loads(self.servers[0].shell(script))

    def rows(self, query):
        return self.servers[0].rows(query)

    @contextmanager
    def for_one_test(self):
        """Fails at its end if anyone was played for, unless they or their table are in `idle`."""
        self.idle, self._earlier_game = set(), last_game(self.rows)
        yield self
        self.check_played(at_least=0)

    def check_played(self, at_least=1):
        check_people_played(self.rows, after=self._earlier_game, idle=self.idle, at_least=at_least)

    def histories(self, codes):
        """For each two-person table, every entry in its log with the state that it led to."""
        chosen = f"JOIN tables_table t ON t.game_id = g.id WHERE t.code IN ({quoted(codes)})"
        histories = {}
        for code, rules, secret, step in self.rows(
            "SELECT t.code, CAST(g.settings AS text), g.secret, g.first_step "
            f"FROM tables_game g {chosen}"
        ):
            game = Game(settings=json.loads(rules), secret=secret, first_step=step)
            game.dealt_at = timezone.now()
            histories[code] = [(None, GameState.dealt(game, [True, True]))]
        at = (
            "extract(epoch FROM m.at)" if self.postgres else "(julianday(m.at) - 2440587.5) * 86400"
        )
        for code, seq, seconds, *rest in self.rows(
            f'SELECT t.code, m.seq, {at}, m.seat, m."move", m."by" FROM tables_move m '
            f"JOIN tables_game g ON m.game_id = g.id {chosen} ORDER BY m.seq"
        ):
            entry, state = Entry(seq, float(seconds), *rest), histories[code][-1][1]
            assert entry.seq == state.seq + 1
            histories[code].append((entry, state.after(entry)))
        return histories

    @property
    def log(self):
        return "".join(server.log for server in self.servers)


def get(server, path, **options):
    return httpx.get(server.url + path, timeout=60, verify=False, **options)


def quoted(codes):
    return ", ".join(f"'{code}'" for code in codes)


@contextmanager
def running_site(folder, shared, disk=None):
    """Two processes on PostgreSQL and Redis, each with its own data folder; or one on SQLite.

    With a `disk`, the database is kept in that folder.
    """
    with ExitStack() as stack:
        site = Site(Nginx(folder))
        settings = {
            "WHOT_URL": site.url,
            "WHOT_TRUSTED_PROXIES": "127.0.0.1",
            "WHOT_METRICS_TOKEN": METRICS_TOKEN,
        }
        if shared:
            site.postgres = Postgres(durable=False).start()
            stack.callback(site.postgres.remove)
            site.redis = Redis().start()
            stack.callback(site.redis.kill)
            database = prepared.migrated_postgres(site.postgres.create("whot", disk))
            settings |= {"DATABASE_URL": database, "REDIS_URL": site.redis.url}
        else:
            prepared.migrated_sqlite(disk or folder / "a")
        site.servers = [WarmServer(folder / name, **settings) for name in ("a", "b")[: 1 + shared]]
        if disk and not shared:
            (folder / "a" / "lounge.sqlite3").symlink_to(disk / "lounge.sqlite3")
        stack.callback(site.kill)
        site.start()
        stack.callback(site.nginx.start([server.port for server in site.servers]).kill)
        yield site
