"""Columns and tables that were renamed after release 0.2.0 keep their values."""

import gzip
from pathlib import Path

from tests.support.server import Server

RENAMED = {
    "keeper_id FROM tables_table": "owner_id FROM tables_table",
    "keeps FROM tables_game": "waits_a_day FROM tables_game",
    "game_id FROM nights_fixture": "game_id FROM nights_roundgame",
    "fixture_id FROM nights_score": "round_game_id FROM nights_score",
}


def test_each_value_is_found_under_its_new_name(tmp_path):
    stored = (Path(__file__).parent / "0.2.0/lounge.sqlite3.gz").read_bytes()
    (tmp_path / "lounge.sqlite3").write_bytes(gzip.decompress(stored))
    server = Server(tmp_path)

    def read(columns):
        return [server.rows(f"SELECT id, {column} ORDER BY id") for column in columns]

    before = read(RENAMED)
    assert all(any(value for _, value in rows) for rows in before)
    server.manage("migrate", check=True)
    assert read(RENAMED.values()) == before
