"""What the first release stored wrongly is put right as its database is migrated."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.support.server import Server


def unpack(tmp_path):
    path = tmp_path / "lounge.sqlite3"
    path.write_bytes(
        gzip.decompress((Path(__file__).parent / "0.1.0/lounge.sqlite3.gz").read_bytes())
    )
    return path


def test_a_leavers_win_a_forced_clock_and_a_voided_win_are_corrected(tmp_path):
    path = unpack(tmp_path)
    with closing(sqlite3.connect(path, isolation_level=None)) as database:

        def one(query, *values):
            return database.execute(query, values).fetchone()

        (leaver,) = one("SELECT id FROM tables_player WHERE won AND user_id IS NOT NULL")
        one("UPDATE tables_player SET left = 1 WHERE id = ?", leaver)
        preset, settings = one("SELECT id, settings FROM tables_rulepreset WHERE slug = 'relaxed'")
        unclocked = json.dumps(json.loads(settings) | {"turn_seconds": None})
        one("UPDATE tables_rulepreset SET settings = ? WHERE id = ?", unclocked, preset)
        one(
            "UPDATE tables_game SET public = 1, rules_name = ?, settings = ? WHERE id = 1",
            "Relaxed, house rules",
            json.dumps(json.loads(settings) | {"turn_seconds": 45}),
        )
        game, paid = one("SELECT game_id, amount FROM home_ledgerentry WHERE reason = 'win'")
        one("UPDATE champions_win SET void_reason = 'Given away' WHERE game_id = ?", game)

        Server(tmp_path).manage("migrate", check=True)

        assert one("SELECT won, place FROM tables_player WHERE id = ?", leaver) == (0, None)
        named = one("SELECT rules_name, preset_id FROM tables_game WHERE id = 1")
        assert named == ("Relaxed", preset)
        taken = one("SELECT game_id, amount FROM home_ledgerentry WHERE reason = 'correction'")
        assert taken == (game, -paid)
