"""Release 0.2.0 had no devices and no recovery codes."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

from django.core import signing
from django.utils.crypto import salted_hmac

from tests.support.server import Server
from tests.support.visitors import Page, Visitor

RELEASE = Path(__file__).parent / "0.2.0"
KEY, SESSION = "k" * 50, "s" * 32


def signed_in_as(user_id, password):
    salt = "django.contrib.auth.models.AbstractBaseUser.get_session_auth_hash"
    data = {
        "_auth_user_id": str(user_id),
        "_auth_user_backend": "accounts.passwords.LockoutBackend",
        "_auth_user_hash": salted_hmac(salt, password, KEY, algorithm="sha256").hexdigest(),
    }
    return signing.dumps(data, KEY, "django.contrib.sessions.SessionStore", compress=True)


def test_an_old_session_is_listed_and_signed_out_and_its_member_is_asked_once(tmp_path):
    expected = json.loads((RELEASE / "expected.json").read_text())
    path = tmp_path / "lounge.sqlite3"
    path.write_bytes(gzip.decompress((RELEASE / "lounge.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        query = "SELECT id, password FROM accounts_user WHERE username = ?"
        user_id, password = database.execute(query, [expected["name"]]).fetchone()
        database.execute("DELETE FROM accounts_notice")
        sessions = {
            SESSION: signed_in_as(user_id, password),
            "before a new password": signed_in_as(user_id, "another hash"),
            "of a deleted account": signed_in_as(9999, password),
            "of a stranger": signing.dumps({}, KEY),
            "unreadable": "",
        }
        database.executemany(
            "INSERT INTO django_session VALUES (?, ?, '2999-01-01')", sessions.items()
        )

    with Server(tmp_path, WHOT_SECRET_KEY=KEY) as server:
        old, new = Visitor(server), Visitor(server)
        old.http.cookies.set("sessionid", SESSION, "127.0.0.1")
        asked = Page(old.get("/accounts/").text)
        assert asked.text("h1") == expected["name"]
        opened = old.post("/accounts/notices/read/", open=asked.all("[name=open]")[0]["value"])
        assert (opened.url.path, Page(opened.text).text("#unread")) == (
            "/accounts/recovery-code/",
            "",
        )

        new.post("/accounts/login/", username=expected["name"], password=expected["password"])
        [button] = Page(new.get("/accounts/devices/").text).all(".held button")
        new.post("/accounts/devices/", device=button["value"])
        assert old.get("/accounts/").url.path == "/accounts/login/"
