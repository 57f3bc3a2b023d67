"""Each scenario starts its own servers and prints what it measured."""

import asyncio
import json
import time
from urllib.parse import urlencode

from tests.bench import load, wire
from tests.bench.ours import TOKEN, lounge, signed_in
from tests.bench.theirs import PeerTable, peer

PEAK_TABLES = 100


async def _run(site, tables, seconds, **options):
    site.start()
    idle = load.memory_of(site.pids)
    await load.connect(tables)
    figures = await load.play(tables, site.pids, seconds, **options)
    each = (load.memory_of(site.pids) - idle) / len(tables) / 4 / 1024
    return figures, f"{each:.0f} KB a socket, {site.check_stored(tables)}"


async def peak(options, compress=True):
    """As many moves as the server will take."""
    with lounge(options.database, options.processes) as site:
        tables = site.tables(options.tables or PEAK_TABLES, compress)
        figures, checks = await _run(site, tables, options.seconds or 30)
    kind = "compressed" if compress else "uncompressed"
    print(f"peak, {len(tables)} tables, {kind}: {figures}, {checks.partition(', ')[2]}")
    return figures


async def paced(options):
    """A move every 2 s at each table."""
    with lounge(options.database, options.processes) as site:
        tables = site.tables(options.tables or 500)
        figures, checks = await _run(site, tables, options.seconds or 60, every=2, warm_up=6)
    print(f"{len(tables)} tables, a move every 2 s at each: {figures}, {checks}")


async def against_peer(options):
    """Our peak against boardgame.io's, both uncompressed."""
    rates = {}
    for database in ("memory", "postgres"):
        with peer(database) as (port, pid):
            tables = [PeerTable(port) for _ in range(options.tables or PEAK_TABLES)]
            await load.connect(tables)
            figures = await load.play(tables, [pid], options.seconds or 30)
        rates[database] = figures.rate
        print(f"boardgame.io, {database}, {len(tables)} tables: {figures}")
    ours = await peak(options, compress=False)
    print(f"ratio: {ours.rate / rates['postgres']:.2f}")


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
    """Every socket connecting at once to a process that has just started, with no retries."""
    with lounge(options.database, options.processes) as site:
        tables = site.tables(options.tables or 1000)
        site.start()
        began, dealt = time.perf_counter(), [table.expect_everyone() for table in tables]
        opening = (table.open_socket(seat) for table in tables for seat in range(4))
        sockets = await asyncio.gather(*opening, return_exceptions=True)
        shown, _ = await asyncio.wait(dealt, timeout=load.PATIENCE)
        failed = sum(isinstance(socket, Exception) for socket in sockets)
        print(
            f"{len(sockets)} sockets at once: {failed} failed, and {len(shown)} of {len(tables)} "
            f"tables were shown to all four players in {time.perf_counter() - began:.1f} s"
        )


async def crowd(options):
    """What the lounge page costs each person while one in a hundred comes or goes each second."""
    for size in (100, 1000):
        with lounge(options.database, options.processes) as site:
            sessions = site.arrange("people", size)
            site.start()

            def enter(session, port=site.ports[0]):
                return wire.Socket.connect(port, "/ws/lounge/", len, f"sessionid={session}", True)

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
            busy = (load.cpu_of(site.pids) - cpu) / seconds
            print(
                f"{size} in the lounge: {each:.0f} bytes a minute each, server {busy:.0%} of a core"
            )


async def late(options):
    """A move early in a long knockout match, and one eight rounds in, before any match ends."""
    long_match = json.dumps({"match": "knockout", "knockout_at": 500})
    for rounds in (1, 8):
        with lounge(options.database, options.processes, WHOT_HOUSE_PACE=0) as site:
            tables = site.tables(options.tables or 100, rules=long_match, rounds=rounds)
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
