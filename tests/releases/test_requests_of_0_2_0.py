"""Release 0.2.0 stored each way of asking a person apart. What was open then is open now."""

import gzip
import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from tests.support.server import Server

AFTERWARDS = """
import json
from accounts.models import Notice
from lounge.hall import asking, invitations
from lounge.hall.models import Request
from lounge.home import door
from lounge.home.models import Apartment

def shown():
    return [[one.text, one.action] for one in Notice.objects.unread() if one.action]

home, requests = Apartment.objects.get(link="knockers"), Request.objects.open()
found = {
    "open": sorted([one.kind, one.about, bool(one.declined_at)] for one in requests),
    "invited": [one.about for one in invitations.awaiting_answer()],
    "doorsteps": [door.page_for(home, visit.user_id) for visit in home.visits.order_by("pk")],
    "shown": shown(),
}
asking.withdraw(requests)
print(json.dumps(found | {"left": shown()}))
"""


def test_open_requests_keep_their_answers_and_their_notices(tmp_path):
    path = tmp_path / "lounge.sqlite3"
    stored = (Path(__file__).parent / "0.2.0/lounge.sqlite3.gz").read_bytes()
    path.write_bytes(gzip.decompress(stored))
    now = f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S}"
    with closing(sqlite3.connect(path, isolation_level=None)) as database:

        def insert(table, **row):
            blanks = ", ".join("?" * len(row))
            query = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({blanks})"
            return database.execute(query, list(row.values())).lastrowid

        users = database.execute("SELECT id FROM accounts_user WHERE is_active ORDER BY is_guest")
        reader, ada, bayo, chi = (pk for (pk,) in users.fetchall()[:4])
        night, code = database.execute("SELECT id, code FROM nights_night").fetchone()
        database.execute(
            "UPDATE accounts_user SET username = 'Kemi', is_guest = 0 WHERE id = ?", [ada]
        )
        for table in ("hall_invitation", "hall_challenge", "hall_seeker"):
            database.execute(f"DELETE FROM {table}")
        database.execute("UPDATE home_apartment SET owner_id = ? WHERE owner_id = ?", [chi, reader])

        for answer in ("", "declined", "accepted"):
            row = {"address": f"/h/to{answer}/", "place": "", "answer": answer, "sent_at": now}
            insert("hall_invitation", sender_id=ada, recipient_id=reader, **row)
        terms = {"recipient_id": reader, "rated": False, "sent_at": now, "seen_at": now}
        waiting, put_off, _ = (
            insert("hall_challenge", sender_id=sender, closed=sender == chi, **terms)
            for sender in (ada, bayo, chi)
        )
        for user in (reader, ada):
            times = dict.fromkeys(("since", "steady_since", "seen_at", "asked_at"), now)
            insert("hall_seeker", user_id=user, **times)
        home = insert("home_apartment", owner_id=reader, link="knockers", door="knock")
        for user, state in ((ada, "knocking"), (bayo, "not-now"), (chi, "let-in")):
            row = {"standing": state, "since": now, "finishing": False}
            insert("home_visit", apartment_id=home, user_id=user, **row)

        challenge = "Kemi challenges you to an unrated game."
        offer = "Someone is here for a match. Your game with the house would end, and not count."
        reminder = (
            "It is time for your Whot night, which cannot seat you while you are at another table."
        )
        unread = [
            (challenge, f"challenge:{waiting}", f"/challenges/{waiting}/accept/"),
            (offer, "match", "/quick/accept/"),
            ("Kemi is knocking at your door.", "knock", f"/home/let-in/{ada}/"),
            (reminder, f"night-seat:{night}", f"/n/{code}/join/"),
        ]
        read = (challenge, f"challenge:{put_off}", f"/challenges/{put_off}/accept/")
        for pk, (text, about, action) in enumerate([*unread, read], 1001):
            row = {"text": text, "about": about, "button": "Go", "action": action}
            read_at = now if about == read[1] else None
            insert("accounts_notice", id=pk, user_id=reader, at=now, read_at=read_at, **row)

    Server(tmp_path).manage("migrate", check=True)

    ran = Server(tmp_path).manage("shell", "-v0", "-c", AFTERWARDS, check=True)
    assert json.loads(ran.stdout) == {
        "open": [
            ["challenge", "", False],
            ["challenge", "", True],
            ["invitation", "/h/to/", False],
            ["invitation", "/h/todeclined/", True],
            ["knock", "", False],
            ["knock", "", True],
            ["match_offer", "", False],
            ["match_offer", "", True],
            ["night_reminder", code, False],
        ],
        "invited": ["/h/to/"],
        "doorsteps": ["knocking", "not-now", "inside"],
        "shown": [[text.replace("your Whot night", "Friday Whot"), to] for text, _, to in unread],
        "left": [],
    }
