"""Release 0.2.0 kept presence in three tables. Their rows outlast the move to one."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.support.server import Server


def test_presence_visits_and_entrants_are_kept(tmp_path):
    stored = (Path(__file__).parent / "0.2.0/lounge.sqlite3.gz").read_bytes()
    (tmp_path / "lounge.sqlite3").write_bytes(gzip.decompress(stored))
    server = Server(tmp_path)

    def kept(presence):
        tables = presence, "home_visit", "nights_entrant"
        return [server.rows(f"SELECT id, user_id FROM {table} ORDER BY id") for table in tables]

    with closing(sqlite3.connect(tmp_path / "lounge.sqlite3", isolation_level=None)) as database:
        database.execute(
            "INSERT INTO hall_presence (user_id, process, since, seen_at) "
            "SELECT id, ?, date_joined, date_joined FROM accounts_user",
            ["2" * 32],
        )
        database.execute(
            "INSERT INTO home_visit (apartment_id, user_id, standing, since, finishing) "
            "SELECT id, owner_id, 'let-in', '2026-01-01', 0 FROM home_apartment"
        )
    before = kept("hall_presence")
    assert all(before)
    server.manage("migrate", check=True)
    assert kept("realtime_presence") == before
    assert ("here_until",) not in server.rows("SELECT name FROM pragma_table_info('home_visit')")
