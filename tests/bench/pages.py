"""What the main pages cost a server, for a member who is signed in."""

import asyncio
import re
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import httpx

from tests.bench import load, wire
from tests.bench.ours import compared, lounge, signed_in
from tests.support.server import ROOT

# The lounges take turns at each page, so that a slow spell of the machine falls on both.
ROUNDS, A_ROUND = 20, 20
WARM_UP, COUNTED = 5, 9
IDLE_SECONDS = 3
# Its view returns a constant, so it costs only what the server and the middleware do.
BARE = "/reload/"
# Their people have sockets open, in English. So a page in French has no feed to borrow from.
LIVE = {"table", "lounge", "night", "club"}
_QUERY = re.compile(r"LOG: +(?:statement|execute [^:]*): \(*(?:SELECT|INSERT|UPDATE|DELETE|WITH)")


async def pages(options):
    """The CPU and the queries that each main page takes, in a busy lounge."""
    if options.database != "postgres" or options.processes > 1:
        raise SystemExit("The pages are measured in one process on PostgreSQL")
    with ExitStack() as stack:
        http = stack.enter_context(httpx.Client(trust_env=False, timeout=load.PATIENCE))
        sites = {
            label: stack.enter_context(lounge(commit=commit)) for label, commit in compared(options)
        }
        load.progress("filling the lounge")
        opening = (asyncio.to_thread(Meter, site, http) for site in sites.values())
        meters = dict(zip(sites, await asyncio.gather(*opening), strict=True))
        for meter in meters.values():
            for name in LIVE & meter.pages.keys():
                stack.callback((await meter.open_socket(name)).close)
            await asyncio.to_thread(meter.count_queries)
        await asyncio.gather(*(meter.measure_idling() for meter in meters.values()))
        names = list(meter.pages)
        for number in range(ROUNDS):
            load.progress(f"round {number + 1} of {ROUNDS}")
            for name in names:
                for meter in meters.values():
                    await asyncio.to_thread(meter.measure, name)
    print(f"{'':16}", *(f"{label:>40}" for label in meters), sep="")
    print(
        f"{'idle':16}", *(f"{f'{one.idling:.0%} of a core':>40}" for one in meters.values()), sep=""
    )
    for name in names:
        print(f"{name:16}", *(f"{meter.report(name):>40}" for meter in meters.values()), sep="")


class Meter:
    """Fills and starts a lounge, and measures its pages one request at a time."""

    def __init__(self, site, http):
        self.site, self.http = site, http
        self.pages = {name: (*page, "en-gb") for name, page in site.run("busy_lounge.py").items()}
        if site.servers[0].source == ROOT:
            for name in ("night", "lounge"):
                path, session, shows, _ = self.pages[name]
                self.pages[f"{name} in French"] = path, session, [shows[0], 'lang="fr"'], "fr"
            self.pages["a bare view"] = BARE, session, [], "en-gb"
        self.queries, self.cpu, self.waits = {}, defaultdict(float), defaultdict(list)
        site.rows("ANALYZE")
        site.start()

    async def open_socket(self, name):
        path, session, *_ = self.pages[name]
        if path == "/" and self.site.servers[0].source != ROOT:
            path = "/lounge/"  # As in 0.2.0.
        cookie = f"sessionid={session}"
        return await wire.Socket.connect(self.site.ports[0], f"/ws{path}", lambda _: None, cookie)

    def get(self, name):
        path, session, shows, language = self.pages[name]
        headers = signed_in(session) | {"Accept-Language": language, "Accept-Encoding": "gzip, br"}
        response = self.http.get(self.site.servers[0].url + path, headers=headers)
        self.http.cookies.clear()
        assert response.status_code == 200, f"{name} answered {response.status_code}"
        missing = [text for text in shows if text not in response.text]
        assert not missing, f"{name} lacks {missing}"
        return response.elapsed.total_seconds()

    def count_queries(self):
        """From PostgreSQL's own log. Jobs add to some counts, so the least is the page's."""
        log = Path(self.site.rows("SHOW data_directory")[0][0]).with_name("log")
        self._log_statements("all")
        with log.open() as lines:
            for name in self.pages:
                for _ in range(WARM_UP):
                    self.get(name)
                counts = []
                for _ in range(COUNTED):
                    lines.read()
                    self.get(name)
                    counts.append(len(_QUERY.findall(lines.read())))
                self.queries[name] = min(counts)
        assert self.queries["lounge"], "PostgreSQL logged no queries"
        self._log_statements("none")

    async def measure_idling(self):
        """The share of a core that the jobs take, which is no page's doing."""
        before = load.cpu_of(self.site.pids)
        await asyncio.sleep(IDLE_SECONDS)
        self.idling = (load.cpu_of(self.site.pids) - before) / IDLE_SECONDS

    def measure(self, name):
        if name in self.pages:
            cpu, began = load.cpu_of(self.site.pids), time.perf_counter()
            self.waits[name] += [self.get(name) for _ in range(A_ROUND)]
            jobs = self.idling * (time.perf_counter() - began)
            self.cpu[name] += load.cpu_of(self.site.pids) - cpu - jobs

    def report(self, name):
        if not (waits := self.waits[name]):
            return ""
        cpu, wait = 1000 * self.cpu[name] / len(waits), 1000 * median(waits)
        return f"{cpu:.1f} ms CPU, {wait:5.1f} ms wait, {self.queries[name]:2} queries"

    def _log_statements(self, which):
        self.site.rows(f"ALTER SYSTEM SET log_statement = '{which}'")
        self.site.rows("SELECT pg_reload_conf()")
