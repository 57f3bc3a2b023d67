"""What `serve` cannot take for granted about its machine and its libraries."""

import resource
import sys
from contextlib import closing

from django.db.utils import ConnectionHandler

from lounge.config import environment
from tests.guards.lines import answers_a_ping
from tests.support import prepared
from tests.support.server import ROOT, Server
from tests.support.services import wait_until
from tests.support.visitors import Visitor

FEW_FILES = 64


def serve_after(script, folder):
    prepared.migrated_sqlite(folder)
    server = Server(folder)
    server.command = [sys.executable, "-c", f"{script}\nfrom lounge.config.cli import main; main()"]
    server.environment["PYTHONPATH"] = str(ROOT)
    return server


def test_a_low_limit_on_open_files_is_raised(tmp_path):
    limits = FEW_FILES, resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    script = f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, {limits})"
    with serve_after(script, tmp_path) as server:
        stranger = Visitor(server)
        sockets = [stranger.connect("/ws/") for _ in range(FEW_FILES + 10)]
        assert all(answers_a_ping(socket) for socket in sockets)


def test_a_fault_inside_twisted_is_logged_without_its_cards(tmp_path):
    script = "from daphne.server import reactor; reactor.callLater(0, int, 'star-7')"
    with serve_after(script, tmp_path) as server:
        wait_until(lambda: "ValueError" in server.log, seconds=15)
        assert "twisted" in server.log
        assert "with base 10: '[card]'" in server.log


def test_sqlite_is_told_to_flush_the_drives_cache(tmp_path, monkeypatch, django_db_blocker):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    line = ConnectionHandler({"default": environment.database(tmp_path)})["default"]
    with django_db_blocker.unblock(), closing(line), line.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)
