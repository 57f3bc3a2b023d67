"""A database that answers every read and takes no write is an outage."""

import time
from contextlib import contextmanager

import psycopg
import pytest

from tests.faults.callers import visitor
from tests.faults.site import get, running_site
from tests.support.services import SmallDisk, wait_until

TURN = 5
DOWN, BACK = "The database cannot be used", "The database is back"


@pytest.fixture(scope="module")
def disk():
    with SmallDisk() as disk:
        yield disk


@pytest.fixture(scope="module")
def on_sqlite(tmp_path_factory, disk):
    with running_site(tmp_path_factory.mktemp("site"), shared=False, disk=disk.folder) as site:
        yield site


@pytest.fixture(scope="module")
def on_postgresql(tmp_path_factory, disk):
    with running_site(tmp_path_factory.mktemp("site"), shared=True, disk=disk.folder) as site:
        yield site


@pytest.fixture
def site(request):
    with request.getfixturevalue(request.param).for_one_test() as site:
        yield site


@contextmanager
def sqlite_full(site, disk):
    # A long write-ahead log is room that SQLite could use again.
    wait_until(lambda: site.rows("PRAGMA wal_checkpoint(TRUNCATE)") == [(0, 0, 0)])
    with disk.full():
        yield


@contextmanager
def postgresql_full(site, disk):
    with disk.full():
        # Use up the log's last page. Other tables' pages still have room for small writes.
        with pytest.raises(psycopg.errors.DiskFull):
            site.rows(
                'INSERT INTO tables_move (game_id, seq, "at", "move", "by") '
                "SELECT 0, generate_series(1, 10000), now(), '', ''"
            )
        yield


@contextmanager
def read_only(site):
    def set_to(value):
        setting = f"ALTER SYSTEM SET default_transaction_read_only = {value}"
        site.postgres.execute(setting, "SELECT pg_reload_conf()")

    set_to("on")
    try:
        yield
    finally:
        set_to("off")


@contextmanager
def failed_over(site, disk):
    """Connections made meanwhile stay read-only for good, as they would on a standby."""
    site.postgres.execute(
        "ALTER DATABASE whot SET default_transaction_read_only = on",
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = 'whot'",
    )
    try:
        yield
    finally:
        site.postgres.execute("ALTER DATABASE whot RESET default_transaction_read_only")


def is_down(site):
    answers = [get(server, "/healthz") for server in site.servers]
    return all((one.status_code, one.json()["database"]) == (503, "down") for one in answers)


@pytest.mark.parametrize(
    ("site", "fault"),
    [
        ("on_sqlite", sqlite_full),
        ("on_postgresql", postgresql_full),
        ("on_postgresql", failed_over),
    ],
    indirect=["site"],
)
def test_clocks_stop_until_writes_return(site, fault, disk):
    [slow], [timed] = site.arrange(
        "tables", (1, {"turn_seconds": 300}, (5, 200)), (1, {"turn_seconds": TURN}, None)
    )
    # All on the first process, so that a second has nothing of its own to write.
    tabs = [visitor(site, person, 0).watch(slow["code"]).sync() for person in slow["people"]]
    [mover] = [tab for tab in tabs if "market" in tab.moves]
    host, step = visitor(site, timed["people"][0], 0), mover.step
    host.post(f"/t/{timed['code']}/start/")
    site.idle.add(timed["code"])
    logged = [len(server.log) for server in site.servers]

    with fault(site, disk):
        down = time.time()
        mover.send("market")
        mover.until(lambda tab: "try again" in tab.text("#notice"))
        wait_until(lambda: is_down(site), "every process to say so", seconds=15)
        while time.time() < down + TURN + 1.5:
            assert is_down(site)
            mover.send("market")
            assert mover.sync().step == step
            time.sleep(0.3)
        up = time.time()

    site.wait_until_healthy()
    mover.send("market")
    mover.until(lambda tab: tab.step > step)
    site.check_played()

    def timeouts():
        log = site.histories([timed["code"]])[timed["code"]][1:]
        return [entry.at for entry, _ in log if entry.by == "clock" and entry.at > down]

    assert wait_until(timeouts, "the clock to run again")[0] >= up + TURN
    host.post(f"/t/{timed['code']}/leave/")
    visitor(site, timed["people"][1], 0).post(f"/t/{timed['code']}/leave/")
    for server, start in zip(site.servers, logged, strict=True):
        went, came = server.log[start:].splitlines()
        assert (DOWN in went, BACK in came) == (True, True)


def test_a_page_that_meets_a_full_disk_starts_the_outage(on_sqlite, disk):
    with sqlite_full(on_sqlite, disk):
        assert visitor(on_sqlite).post("/play/").status_code == 503
        wait_until(lambda: is_down(on_sqlite), seconds=15)
    on_sqlite.wait_until_healthy()
    assert visitor(on_sqlite).post("/tables/").status_code == 200


def test_a_read_only_database_is_noticed_before_anyone_writes(on_postgresql):
    with read_only(on_postgresql):
        wait_until(lambda: is_down(on_postgresql), seconds=15)
        # A periodic job's write may have met it first, so the probe's question is asked here too.
        imports = "from django.db import connection; from lounge.realtime import writable"
        script = f"{imports}; writable.ask(connection)"
        probe = on_postgresql.servers[0].manage("shell", "-v0", "-c", script)
    on_postgresql.wait_until_healthy()
    assert "it is read-only" in probe.stderr
