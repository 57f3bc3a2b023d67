"""Release 0.2.0 stored only "arranged" and "standing". Each table gets its kind, and plays on."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

from lounge.solo.lesson import lessons
from tests.support.server import ROOT, Server

AFTERWARDS = """
import json
from lounge.tables.games import loading
from lounge.tables.kinds import kind_of
from lounge.tables.models import Table
from tests.support.tables import play_out

shown = {}
for table in Table.objects.filter(game__isnull=False, game__ended_at=None):
    buttons = loading.read_game(play_out(table)).buttons
    leads_to = [button.address.split("/")[1] for button in buttons[-1:]]
    shown[table.kind] = [str(kind_of(table).theme().back_label), *leads_to]
print(json.dumps(shown))
"""


def test_each_table_gets_its_kind_and_a_game_in_play_leads_on(tmp_path):
    path = tmp_path / "lounge.sqlite3"
    stored = (Path(__file__).parent / "0.2.0/lounge.sqlite3.gz").read_bytes()
    path.write_bytes(gzip.decompress(stored))
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        run = database.execute

        def games(name):
            query = "SELECT game_id FROM tables_table WHERE name = ? ORDER BY id"
            return [game for (game,) in run(query, [name])]

        lesson, of_the_deleted, _, climb = games("Agege")
        run("DELETE FROM solo_climb WHERE game_id IN (?, ?)", [lesson, of_the_deleted])
        run("UPDATE tables_game SET secret = ? WHERE id = ?", [lessons.SECRET, lesson])
        run("UPDATE tables_table SET name = 'Lesson' WHERE game_id = ?", [lesson])
        for game in (lesson, climb, *games("Today’s deal"), *games("The final")):
            for rows in ("tables_move", "tables_packedlog", "champions_win", "home_ledgerentry"):
                run(f"DELETE FROM {rows} WHERE game_id = ?", [game])
            just_dealt = "ended_at = NULL, ending = '', last_step = NULL, announced = 0"
            run(f"UPDATE tables_game SET {just_dealt} WHERE id = ?", [game])
        # As after a reset by staff, and after an owner has deleted their account.
        run("UPDATE tables_table SET game_id = NULL WHERE name = 'Round 1, table 1'")
        run("UPDATE tables_table SET keeper_id = NULL")

        Server(tmp_path).manage("migrate", check=True)

        kinds = set(run("SELECT substr(name, 1, 5), kind FROM tables_table"))
    assert kinds == {
        ("", "opened"),
        *((name, "standing") for name in ("Under", "Face ", "Danfo", "The V")),
        ("Adébá", "home"),
        ("Round", "night"),
        ("The f", "night"),
        ("Today", "daily"),
        ("Agege", "ladder"),
        ("Lesso", "lesson"),
    }
    ran = Server(tmp_path).manage("shell", "-v0", "-c", AFTERWARDS, cwd=ROOT)
    assert ran.stderr == ""
    assert json.loads(ran.stdout) == {
        "home": ["Room"],
        "night": ["Standings", "n"],
        "daily": ["Today’s deal", "daily"],
        "ladder": ["The ladder", "ladder"],
        "lesson": ["Lounge", "ladder"],
    }
