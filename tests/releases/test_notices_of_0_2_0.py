"""Release 0.2.0 stored notices as finished sentences. They open, and keep nobody's name."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.support.server import Server

WOULD_END = "Your game with the house would end, and not count."
AFTERWARDS = """
import json
from accounts.models import Notice, User

def shown():
    stored = Notice.objects.filter(pk__gt=1000).exclude(kind="make-recovery-code")
    return [[one.text, one.action] for one in stored]

before, old_name = shown(), User.objects.named("back to ada").count()
reported = Notice.objects.get(about__startswith="report").who_id
User.objects.filter(username="Folasade").update(username="Kemi")
print(json.dumps([before, shown(), old_name, reported]))
"""


def test_each_kind_opens_and_follows_a_rename(tmp_path):
    path = tmp_path / "lounge.sqlite3"
    stored = (Path(__file__).parent / "0.2.0/lounge.sqlite3.gz").read_bytes()
    path.write_bytes(gzip.decompress(stored))
    with closing(sqlite3.connect(path, isolation_level=None)) as database:

        def one(query, *values):
            return database.execute(query, values).fetchone()

        def insert(table, **row):
            blanks = ", ".join("?" * len(row))
            query = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({blanks})"
            return database.execute(query, list(row.values())).lastrowid

        (now,) = one("SELECT max(date_joined) FROM accounts_user")
        (named,) = one("SELECT owner_id FROM home_apartment")
        (reader,) = one("SELECT id FROM accounts_user WHERE id != ? AND NOT is_guest", named)
        table, code = one("SELECT id, code FROM tables_table WHERE keeper_id = ?", named)
        one("UPDATE accounts_user SET username = 'Folasade' WHERE id = ?", named)
        one("DELETE FROM home_apartment WHERE owner_id = ?", reader)
        own = insert("home_apartment", owner_id=reader, link="knockers", door="knock")
        visit = {"standing": "knocking", "since": now, "finishing": False}
        insert("home_visit", apartment_id=own, user_id=named, **visit)
        terms = {"rated": True, "closed": False, "sent_at": now, "seen_at": now}
        challenge = insert("hall_challenge", sender_id=named, recipient_id=reader, **terms)

        sit, accept = f"/t/{code}/sit/", f"/challenges/{challenge}/accept/"
        naming = [
            ("{} is knocking at your door.", "knock", f"/home/let-in/{named}/"),
            (f"{{}} is ready for a rated game. {WOULD_END}", f"challenge:{challenge}", accept),
            ("{} has let you back in.", f"removal:{table}", sit),
            ("The door at {}’s place closed, so your seat there has gone.", "", ""),
            ("The table at {}’s place has been packed away.", "", ""),
        ]
        renamed = "from Back to Ada to Up to Ada. From now on, sign in with the new one."
        unchanged = [
            (f"Staff changed your name {renamed}", "name:backtoada", ""),
            ("From the staff: The table at 100% <b>{}</b>\nis yours.", "", ""),
            ("Someone is here for a match.", "match", "/quick/take/"),
            ("Staff have looked at your report of 3 May (stalling).", f"report:{named}", ""),
        ]
        of_the_gone = [
            ("Erased is knocking at your door.", "knock", "/home/let-in/9999/"),
            ("Erased has let you back in.", f"removal:{table}", sit),
            ("The table at Erased’s place has been packed away.", "", ""),
        ]
        rows = [(text.format("Folasade"), *rest) for text, *rest in naming]
        for pk, (text, about, action) in enumerate(rows + unchanged + of_the_gone, 1001):
            words = {"text": text, "about": about, "button": action and "Go", "action": action}
            insert("accounts_notice", id=pk, user_id=reader, at=now, **words)
        (kind,) = one("SELECT id FROM django_content_type WHERE model = 'table'")
        logged = {"content_type_id": kind, "object_id": table, "object_repr": "Folasade’s table"}
        reset = {
            "user_id": reader,
            "action_time": now,
            "action_flag": 2,
            "change_message": "Reset.",
        }
        entry = insert("django_admin_log", **logged, **reset)

        one("UPDATE tables_table SET notice = 'Staff reset this table.' WHERE id = ?", table)

        Server(tmp_path).manage("migrate", check=True)

        assert one("SELECT why_cleared FROM tables_table WHERE id = ?", table) == ("reset",)
        (logged_as,) = one("SELECT object_repr FROM django_admin_log WHERE id = ?", entry)
        assert logged_as.replace(" ", "") == f"Table{code}"
        everything = str(database.execute("SELECT * FROM accounts_notice").fetchall())
        assert "Folasade" not in everything
        assert "Erased" not in everything

    ran = Server(tmp_path).manage("shell", "-v0", "-c", AFTERWARDS, check=True)
    before, after, old_name, reported = json.loads(ran.stdout)
    for name, shown in (("Folasade", before), ("Kemi", after)):
        at_table = "back in at Adébáyọ̀’s table."
        assert shown == [
            *([text.format(name).replace("back in.", at_table), to] for text, _, to in naming),
            *([text, action] for text, _, action in unchanged),
            ["You have been let back in.", sit],
            ["The table that you were at has been packed away.", ""],
        ]
    assert (old_name, reported) == (1, named)
