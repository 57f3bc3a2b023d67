"""Each scenario starts its own servers and prints what it measured."""

import asyncio
import os
import sys
import time
from collections import Counter, defaultdict
from statistics import median
from urllib.parse import urlencode

from tests.bench import load, wire
from tests.bench.browser import Browser
from tests.bench.ours import TOKEN, compared, lounge, signed_in
from tests.bench.theirs import PeerTable, peer

PEAK_TABLES = 100
RUNS = 3
QUICK_TURN = 10
SHORT_GAMES = {"hand_size": 3, "last_card": "off", "empty_market": "tender"}


async def _run(site, tables, seconds, **options):
    site.start()
    idle = load.memory_of(site.pids)
    await load.connect(tables)
    figures = await load.play(tables, site.pids, seconds, **options)
    each = (load.memory_of(site.pids) - idle) / len(tables) / 4 / 1024
    return figures, f"{each:.0f} KB a socket, {site.check_played()}"


def _rules(options):
    return SHORT_GAMES if options.short else {}


async def peak(options, compress=True):
    """As many moves as the server will take."""
    kind = "compressed" if compress else "uncompressed"
    for label, commit in compared(options):
        with lounge(options.database, options.processes, commit=commit) as site:
            site.split, site.mixed = options.split, options.mixed
            tables = site.tables(options.tables or PEAK_TABLES, compress, **_rules(options))
            figures, checks = await _run(site, tables, options.seconds or 30)
        played = checks.partition(", ")[2]
        print(f"{label}, peak, {len(tables)} tables, {kind}: {figures}, {played}")
        print(f"  from the winning move: {figures.after_winning}", flush=True)
    return figures


async def paced(options):
    """A move every 2 s at each table."""
    for label, commit in compared(options):
        with lounge(options.database, options.processes, commit=commit) as site:
            tables = site.tables(options.tables or 500, **_rules(options))
            # The tables that were arranged close to their end all finish in the first few moves.
            figures, checks = await _run(site, tables, options.seconds or 60, every=2, warm_up=20)
        print(f"{label}, {len(tables)} tables, a move every 2 s at each: {figures}, {checks}")
        print(f"  from the winning move: {figures.after_winning}", flush=True)


async def against_peer(options):
    """Our peak against boardgame.io's, both uncompressed, as the median of three runs."""
    rates = defaultdict(list)
    # In turn, so that a slow minute on the machine falls on all alike.
    for _ in range(RUNS):
        for database in ("memory", "postgres"):
            with peer(database) as (port, pid):
                tables = [PeerTable(port) for _ in range(options.tables or PEAK_TABLES)]
                await load.connect(tables)
                figures = await load.play(tables, [pid], options.seconds or 30)
                for table in tables:
                    table.close()
            rates[f"boardgame.io, {database}"].append(figures.rate)
            print(f"boardgame.io, {database}, {len(tables)} tables: {figures}")
        rates["ours"].append((await peak(options, compress=False)).rate)
    for name, runs in rates.items():
        print(f"{name}: {median(runs):.0f} moves/s, from {min(runs):.0f} to {max(runs):.0f}")
    ours = median(rates["ours"])
    print(f"against memory: {ours / median(rates['boardgame.io, memory']):.2f}")
    print(f"ratio: {ours / median(rates['boardgame.io, postgres']):.2f}")


async def storage(options):
    """The bytes that a finished game takes in PostgreSQL, with its indexes."""
    for kind in ("unrated", "rated"):
        with lounge("postgres", live_games=False) as site:
            moves, as_rows, packed = site.arrange("storage", options.tables or 500, kind)
        print(f"{kind}, {moves:.0f} moves: {as_rows:,.0f} bytes, and {packed:,.0f} once packed")


async def soak(options):
    """Memory through ten minutes of games starting and ending."""
    with lounge(options.database, options.processes) as site:
        tables = site.tables(options.tables or 500)

        def note(second):
            if second % 60 == 0:
                print(
                    f"minute {second // 60}: {load.memory_of(site.pids) / 2**20:.0f} MB", flush=True
                )

        figures, checks = await _run(
            site, tables, options.seconds or 600, every=2, each_second=note
        )
    print(f"soak, {len(tables)} tables: {figures}, {checks}")


async def storm(options):
    """A restart: every browser has lost its socket, and retries and polls until it plays again."""
    with lounge(options.database, options.processes) as site:
        tables = site.tables(options.tables or 1000, turn_seconds=QUICK_TURN)
        browsers = {
            (table.code, seat): Browser(table.ports[seat], table.code, table.sessions[seat])
            for table in tables
            for seat in range(4)
        }
        running = [asyncio.create_task(browser.run()) for browser in browsers.values()]
        await asyncio.to_thread(site.start)
        began, cpu, own_cpu = time.time(), load.cpu_of(site.pids), time.process_time()
        limit, noted = began + (options.seconds or load.PATIENCE), began
        while (back := sum(one.is_live for one in browsers.values())) < len(browsers):
            if time.time() > limit:
                break
            if time.time() > noted + 5:
                noted += 5
                load.progress(f"{back} back after {noted - began:.0f} s")
            await asyncio.sleep(0.1)
        took, cpu = time.time() - began, load.cpu_of(site.pids) - cpu
        own_cpu = time.process_time() - own_cpu
        tally = sum((browser.tally for browser in browsers.values()), Counter())
        still, limit = {table.code for table in tables}, time.time() + 2 * QUICK_TURN
        while still and time.time() < limit:
            await asyncio.sleep(0.5)
            still -= {one.code for one in browsers.values() if one.has_seen_a_move}
        for task in running:
            if not task.cancel():
                task.result()
        for server in site.servers:
            server.kill()
        [(lost,)] = site.rows("""SELECT count(*) FROM tables_move WHERE "by" = 'clock'""")
        print(
            f"{back} of {len(browsers)} sockets back {took:.1f} s after the start, "
            f"{lost} moves lost to the clock, server CPU {cpu:.1f} s, "
            f"load generator {own_cpu:.1f} s, {tally['abandoned']} attempts abandoned, "
            f"{tally['silent']} sockets fell silent, {tally['polls']} polls answered"
        )
        print(site.check_played())
    assert back == len(browsers)
    assert not still, f"play did not go on at {len(still)} tables"


async def watchers(options):
    """What each of 2,000 watchers costs to join one table, and what they cost the other tables."""
    with lounge(options.database, options.processes) as site:
        tables, seconds = site.tables(options.tables or 50), options.seconds or 20
        alone, _ = await _run(site, tables, seconds, every=2)
        path, sockets, frames = f"/ws/t/{tables[0].code}/", [], []

        def watch():
            return wire.Socket.connect(site.ports[0], path, frames.append, compress=True)

        for _ in range(4):
            cpu = load.cpu_of(site.pids)
            for _ in range(10):
                sockets += await asyncio.gather(*(watch() for _ in range(50)))
            each = (load.cpu_of(site.pids) - cpu) / 500 * 1000
            print(f"watchers {len(sockets) - 499} to {len(sockets)}: {each:.2f} ms of CPU each")
        watched = await load.play(tables, site.pids, seconds, every=2)
        assert len(frames) > len(sockets), "the watchers were sent no moves"
        assert not any(socket.lost for socket in sockets)
    print(f"with no watchers: {alone}\nwith {len(sockets)}, sent {len(frames)} frames: {watched}")


async def crowd(options):
    """What the lounge page costs each person while one in a hundred comes or goes each second."""
    for size in (100, 1000):
        with lounge(options.database, options.processes, live_games=False) as site:
            sessions = site.arrange("people", size)
            site.start()

            def enter(session, port=site.ports[0]):
                return wire.Socket.connect(port, "/ws/", len, f"sessionid={session}", True)

            churn, seconds = size // 100, options.seconds or 30
            room = [await enter(session) for session in sessions[churn * 10 :]]
            await asyncio.sleep(5)
            before, cpu, passing = sum(one.bytes for one in room), load.cpu_of(site.pids), {}
            for second in range(seconds):
                for number in range(second % 10 * churn, (second % 10 + 1) * churn):
                    if number in passing:
                        passing.pop(number).close()
                    else:
                        passing[number] = await enter(sessions[number])
                await asyncio.sleep(1)
            each = (sum(one.bytes for one in room) - before) / len(room) * 60 / seconds
            assert not any(one.lost for one in room)
            busy = (load.cpu_of(site.pids) - cpu) / seconds
            print(
                f"{size} in the lounge: {each:.0f} bytes a minute each, server {busy:.0%} of a core"
            )


async def late(options):
    """A move early in a long knockout match, and one eight rounds in, before any match ends."""
    for rounds in (1, 8):
        with lounge(options.database, options.processes, WHOT_HOUSE_PACE=0) as site:
            tables = site.tables(
                options.tables or 100, rounds=rounds, match="knockout", knockout_at=500
            )
            figures, _ = await _run(site, tables, options.seconds or 10, warm_up=2)
        print(f"from round {rounds}: {figures}")


async def noisy(options):
    """Table latency when quiet, and while others sign in and load the board."""
    with lounge(options.database, options.processes) as site:
        tables = site.tables(options.tables or 500)
        (session,), port = site.arrange("people", 1, "kolanut-and-zobo"), site.ports[0]
        form = urlencode({"username": "Latecomer", "password": "kolanut-and-zobo"})
        stranger, served = {"Cookie": f"csrftoken={TOKEN}", "X-CSRFToken": TOKEN}, []

        async def visit(every, path, body, headers, expected):
            while True:
                pause = asyncio.create_task(asyncio.sleep(every))
                status, _ = await wire.request(port, path, body, headers)
                served.append((path, status == expected))
                await pause

        seconds = options.seconds or 40
        quiet, _ = await _run(site, tables, seconds, every=2, warm_up=10)
        visitors = [
            asyncio.create_task(visit(1, "/accounts/login/", form, stranger, 302)),
            asyncio.create_task(visit(0.2, "/champions/", None, signed_in(session), 200)),
        ]
        busy = await load.play(tables, site.pids, seconds, every=2)
        for visitor in visitors:
            visitor.cancel()
    assert all(went_well for _, went_well in served)
    sign_ins = served.count(("/accounts/login/", True))
    print(f"quiet: {quiet}\nwith {sign_ins} sign-ins and {len(served) - sign_ins} boards: {busy}")


async def growth(options):
    """Pages, the admin, chores and a download, at 2,000 games and at 200,000."""
    # A process of its own, since it loads Django and needs the garbage collector.
    settings = os.environ | {"TEST_DATABASE": options.database}
    run = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "tests.bench.growth", env=settings
    )
    assert await run.wait() == 0
