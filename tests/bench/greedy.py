"""What one visitor, or one address, can do to everyone else."""

import asyncio
import json
import re
import secrets
import time
from collections import Counter
from itertools import count
from statistics import median
from urllib.parse import urlencode

import httpx

from tests.bench import load, wire
from tests.bench.ours import lounge, page_version, signed_in
from tests.support.server import ROOT

AT_ONCE = 40
TABLES = 100
POLL = {"HX-Request": "true", "X-Seen": "", "X-Version": page_version()}
GZIP = {"Accept-Encoding": "gzip"}


def _past_games(site, games, most_moves, long_matches=False):
    load.progress(f"playing {games} past games")
    arguments = games, most_moves, long_matches
    script = f"from tests.bench.past_games import arrange; arrange{arguments}"
    member = json.loads(site.servers[0].manage("shell", "-v0", "-c", script, cwd=ROOT).stdout)
    # Their games are there to be read, and are no part of the load.
    site.idle.add(member["name"])
    return member


def _new_browser():
    token = secrets.token_hex(16)
    return {"Cookie": f"csrftoken={token}", "X-CSRFToken": token}


def _floods(member, static_file):
    """For each flood, its name and what its nth request is: a path, a body and headers."""
    own, keys, code = signed_in(member["session"]), member["keys"], member["code"]
    reads = {
        "one record": lambda n: f"/games/{keys[0]}/record.json",
        "many records": lambda n: f"/games/{keys[n % len(keys)]}/record.json",
        "many replays": lambda n: f"/games/{keys[n % len(keys)]}/?move={n}",
        "new QR codes": lambda n: f"/qr/t/{secrets.token_hex(18)}/",
        "the lounge": lambda n: "/",
        "the rules": lambda n: "/rules/",
        "a table": lambda n: f"/t/{code}/",
        "a profile": lambda n: f"/players/{member['id']}/",
        "a missing page": lambda n: "/nowhere/",
        "a static file": lambda n: static_file,
    }
    for name, path in reads.items():
        yield f"{name}, no cookie", lambda n, path=path: (path(n), None, {})
        yield f"{name}, new cookies", lambda n, path=path: (path(n), None, _new_browser())
    for name, path in {"the lounge": "/", "the face maker": "/accounts/face/"}.items():
        yield f"{name}, signed in", lambda n, path=path: (path, None, own)
    yield "downloads, signed in", lambda n: ("/accounts/download/", None, own)
    yield "hints, signed in", lambda n: (f"/t/{code}/hint/", "", own | {"HX-Request": "true"})
    yield "polls, signed in", lambda n: (f"/t/{code}/", None, own | POLL)
    guess = "username=Nobody{}&password=guess".format
    yield "sign-ins, new cookies", lambda n: ("/accounts/login/", guess(n), _new_browser())


async def greedy(options):
    """Table latency while one client asks for each kind of page, forty at a time."""
    with lounge(options.database, options.processes) as site:
        tables = site.tables(options.tables or TABLES)
        member, port = _past_games(site, 12, 5000, long_matches=True), site.ports[0]
        (neighbour,) = site.arrange("people", 1)
        site.start()
        await load.connect(tables)
        seconds = options.seconds or 10
        print(f"quiet: {await load.play(tables, site.pids, seconds, every=2)}")
        _, page = await wire.request(port, "/")
        static_file = re.search(rb'src="(/static/[^"]+)"', page)[1].decode()

        async def flood(nth, numbers, statuses):
            while not over.is_set():
                path, body, headers = nth(next(numbers))
                status, _ = await wire.request(port, path, body, headers | GZIP)
                statuses[status] += 1

        async def visit(waits):
            while not over.is_set():
                began = time.perf_counter()
                status, _ = await wire.request(port, "/", None, signed_in(neighbour))
                assert status == 200
                waits.append(1000 * (time.perf_counter() - began))
                await asyncio.sleep(0.5)

        for name, nth in _floods(member, static_file):
            over, numbers, statuses, waits = asyncio.Event(), count(), Counter(), []
            clients = asyncio.gather(
                visit(waits), *(flood(nth, numbers, statuses) for _ in range(AT_ONCE))
            )
            figures = await load.play(tables, site.pids, seconds, every=2, warm_up=0)
            over.set()
            await clients
            print(
                f"{name}: p50 {figures.percentile(0.5):.0f} ms, "
                f"p99 {figures.percentile(0.99):.0f} ms, answers {dict(statuses)}, "
                f"a neighbour's lounge page {median(waits):.0f} ms",
                flush=True,
            )


async def carrier(options):
    """One address: 200 sign-ups in a minute, 200 more at once, then a poller at each table."""
    with lounge(options.database, options.processes) as site:
        tables, port = site.tables(options.tables or TABLES), site.ports[0]
        site.start()
        await load.connect(tables)

        async def sign_up(delay):
            await asyncio.sleep(delay)
            began, password = time.perf_counter(), secrets.token_hex()
            form = {"username": f"Ada {password[:12]}", "password1": password}
            body = urlencode(form | {"password2": password})
            shown, _ = await wire.request(port, "/accounts/signup/")
            taken, _ = await wire.request(port, "/accounts/signup/", body, _new_browser())
            return (shown, taken) == (200, 302), time.perf_counter() - began

        for spread in options.seconds or 60, 0:
            people = asyncio.gather(*(sign_up(spread * n / 200) for n in range(200)))
            figures = await load.play(tables, site.pids, spread or 10, every=2, warm_up=0)
            joined, waits = zip(*await people, strict=True)
            print(
                f"200 sign-ups in {spread} s: {joined.count(False)} refused, longest wait "
                f"{max(waits):.2f} s, tables' p99 {figures.percentile(0.99):.0f} ms"
            )

        async def poll(table, delay):
            headers = signed_in(table.sessions[0]) | POLL | GZIP
            await asyncio.sleep(delay)
            for _ in range(10):
                began = time.perf_counter()
                status, answer = await wire.request(port, f"/t/{table.code}/", None, headers)
                polls.append((status == 200, time.perf_counter() - began))
                if seen := re.search(rb"X-Seen: (\S+)", answer):
                    headers["X-Seen"] = seen[1].decode()
                await asyncio.sleep(began + 2 - time.perf_counter())

        polls = []
        players = asyncio.gather(*(poll(one, 2 * n / len(tables)) for n, one in enumerate(tables)))
        figures = await load.play(tables, site.pids, 20, every=2, warm_up=0)
        await players
        answered, waits = zip(*polls, strict=True)
        print(
            f"{len(tables)} players polling: {answered.count(False)} of {len(polls)} refused, "
            f"median wait {median(waits):.3f} s, longest {max(waits):.2f} s, "
            f"tables' p99 {figures.percentile(0.99):.0f} ms"
        )


async def download(options):
    """A member with 5,000 games downloads their data while the tables play."""
    with lounge(options.database, options.processes) as site:
        tables = site.tables(options.tables or TABLES)
        member = _past_games(site, 5000, 100)
        site.start()
        await load.connect(tables)
        memory = load.memory_of(site.pids)

        async def fetch():
            url, began = f"{site.servers[0].url}/accounts/download/", time.perf_counter()
            async with (
                httpx.AsyncClient(headers=signed_in(member["session"]), trust_env=False) as client,
                client.stream("GET", url) as answer,
            ):
                parts = [(time.perf_counter() - began, one) async for one in answer.aiter_bytes()]
            return parts, answer.num_bytes_downloaded

        fetching, latencies = asyncio.create_task(fetch()), []
        while not fetching.done():
            latencies += (await load.play(tables, site.pids, 4, every=2, warm_up=0)).latencies
        grown = (load.memory_of(site.pids) - memory) / 2**20
    parts, size = fetching.result()
    games = json.loads(b"".join(part for _, part in parts))["games"]
    assert {game["key"] for game in games} == set(member["keys"])
    print(
        f"{len(games)} games, {member['moves']} moves, {size / 2**20:.1f} MB sent: first bytes "
        f"after {parts[0][0]:.2f} s, last after {parts[-1][0]:.0f} s; memory grew {grown:.0f} MB; "
        f"tables' p99 {load.Figures(latencies=latencies).percentile(0.99):.0f} ms"
    )
