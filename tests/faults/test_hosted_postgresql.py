"""PostgreSQL as it is often hosted: over TLS, behind PgBouncer, closing idle connections."""

import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg
import pytest

from lounge.server.startup import MIGRATION_LOCK
from tests.support import prepared
from tests.support.people import check_people_played
from tests.support.server import ROOT, Server
from tests.support.services import PgBouncer, Postgres, wait_until
from tests.support.visitors import Visitor, play_to_the_end

IDLE_SECONDS = 3
LOCKS = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'"


@pytest.fixture(scope="module")
def postgres():
    postgres = Postgres(durable=False)
    postgres.offer_tls()
    yield postgres.start()
    postgres.remove()


def test_processes_behind_pgbouncer_migrate_in_turn_play_and_start_again(postgres, tmp_path):
    with ExitStack() as stack:
        direct = stack.enter_context(psycopg.connect(postgres.create("bounced")))
        address = stack.enter_context(PgBouncer(postgres)).url("bounced")
        servers = [Server(tmp_path / name, DATABASE_URL=address) for name in "ab"]

        direct.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
        for server in servers:
            stack.callback(server.start(wait=False).kill)
        wait_until(lambda: all("Waiting for another process" in one.log for one in servers))
        assert direct.execute("SELECT to_regclass('django_migrations')").fetchone() == (None,)
        direct.rollback()
        for server in servers:
            server.wait_until_open()
        assert direct.execute(LOCKS).fetchone() == (0,)

        servers[0].kill()
        ada = Visitor(servers[0].start())
        play_to_the_end(ada.watch(ada.open("/play/")))
        dump = servers[0].manage("dumpdata", "tables.move")
        assert '"person"' in dump.stdout, dump.stderr
        check_people_played(servers[0].rows)
        assert not [server.log for server in servers if "ERROR" in server.log]


def test_a_server_that_closes_idle_connections_costs_no_move_and_no_page(postgres, tmp_path):
    address = prepared.migrated_postgres(postgres.create("idle"))
    postgres.execute(f"ALTER DATABASE idle SET idle_session_timeout = '{IDLE_SECONDS}s'")
    with Server(tmp_path, DATABASE_URL=address) as server:
        ada = Visitor(server)
        tab = ada.watch(ada.open("/play/"))

        def go_to_market():
            step = tab.until(lambda tab: "market" in tab.moves).step
            tab.send("market")
            tab.until(lambda tab: tab.step > step or "try again" in tab.text("#notice"))
            assert tab.step > step

        go_to_market()
        # A rush leaves the pool with more connections than a quiet lounge uses.
        with psycopg.connect(address) as holder, ThreadPoolExecutor(12) as threads:
            holder.execute("LOCK django_session")
            pages = threads.map(ada.get, ["/shop/"] * 12)
            waiting = "SELECT count(*) > 8 FROM pg_locks WHERE NOT granted"
            wait_until(lambda: holder.execute(waiting).fetchone()[0])
            holder.rollback()
            assert {page.status_code for page in pages} == {200}

        time.sleep(IDLE_SECONDS + 1)
        go_to_market()
        assert ada.get("/shop/").status_code == 200
        assert "database" not in server.log
        check_people_played(server.rows, at_least=2)


@pytest.mark.parametrize("mode", ["require", "prefer"])
def test_the_units_view_of_home_lets_libpq_use_tls(postgres, mode):
    """There is no systemd here. A folder stands for /home, with the mode that systemd gives it."""
    unit = (ROOT / "deploy" / "whot-lounge@.service").read_text()
    protection = re.search(r"^ProtectHome=(\w+)", unit, re.MULTILINE)[1]
    homes = postgres.folder / f"home-{mode}"
    homes.mkdir({"yes": 0o000, "tmpfs": 0o555}[protection])
    script = f"""
import os, psycopg
os.setuid({postgres.folder.stat().st_uid})
print(psycopg.connect("{postgres.url("postgres")}?sslmode={mode}").pgconn.ssl_in_use)
"""
    environment = os.environ | {"HOME": str(homes / "whot")}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment) == b"True\n"


def test_a_shell_reads_an_address_with_options_from_the_settings_file():
    address = "postgres://whot:pa$s@db.example/whot?sslmode=require&connect_timeout=9"
    shipped = (ROOT / "deploy" / "whot-lounge.env").read_text()
    script = shipped.replace("postgres:///whot", address) + 'printf %s "$DATABASE_URL"'
    assert subprocess.check_output(["sh", "-c", script], text=True) == address
