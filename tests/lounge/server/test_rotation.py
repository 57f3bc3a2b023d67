"""The backups that the lounge keeps by itself. tests/faults has the full disk."""

import os
import sqlite3
import time
from contextlib import closing
from datetime import date, timedelta

import pytest
from django.utils import timezone

from lounge.server import backups
from lounge.server.backups import rotation
from tests.support import prepared
from tests.support.members import client_of
from tests.support.rules import make_staff
from tests.support.server import WarmServer
from tests.support.services import wait_until
from tests.support.tables import make_user
from tests.support.visitors import Page, Visitor


@pytest.fixture
def folder(lounge_db, settings, tmp_path, monkeypatch):
    settings.WHOT_DATA_DIR = tmp_path
    monkeypatch.setattr(rotation, "failure", "")
    rotation.folder().mkdir()
    return rotation.folder()


def stored(name, days_old):
    (file := rotation.folder() / f"{name}{backups.database().suffix}").touch()
    os.utime(file, (at := time.time() - days_old * 24 * 60 * 60, at))
    return file


def names():
    return sorted(one.path.stem for one in rotation.kept())


def test_a_week_of_days_and_four_weeks_are_kept(folder):
    for day in (date(2030, 1, 1) + timedelta(days) for days in range(90)):
        stored(f"daily-{day}", 0)
        rotation._delete_old()
    mondays = ["02-25", "03-04", "03-11", "03-18"]
    days = [f"03-{day}" for day in range(25, 32)]
    assert names() == [f"daily-2030-{day}" for day in mondays + days]


def test_old_upgrades_and_drafts_go_and_the_operators_own_files_stay(folder):
    own = stored("daily-before-the-party", 400)
    (draft := folder / ".draft-killed").mkdir()
    for schema in range(1, 5):
        stored(f"before-upgrade-from-schema-{schema}", 10 - schema)
    rotation.take(rotation.todays())
    upgrades = [f"before-upgrade-from-schema-{schema}" for schema in (2, 3, 4)]
    assert names() == [*upgrades, f"daily-{timezone.localdate()}"]
    assert (own.exists(), draft.exists()) == (True, False)

    stored("before-upgrade-from-schema-2", 36)
    rotation.take(rotation.todays())
    assert names()[:-1] == upgrades[1:]


def test_the_front_page_shows_the_last_backup_and_only_a_superuser_gets_it(folder):
    staff, owner = client_of(make_staff()), client_of(make_user(is_staff=True, is_superuser=True))
    assert owner.get("/admin/backup/").status_code == 404
    stored("daily-2020-01-01", 2)
    assert "no backup from the last day" in Page(staff.get("/admin/").text).text("[role=alert]")

    rotation.take(rotation.todays())
    page = Page(staff.get("/admin/").text)
    assert page.text("#backup").startswith("The last backup was made")
    assert not page.all("[data-check=backups], #backup a")
    assert staff.get("/admin/backup/").status_code == 403
    [link] = Page(owner.get("/admin/").text).all("#backup a")
    download = owner.get(link["href"])
    assert download["Content-Disposition"] == f'attachment; filename="{rotation.todays().name}"'
    assert download.getvalue() == rotation.todays().read_bytes()


def test_serve_takes_one_a_day_and_says_loudly_when_it_cannot(tmp_path):
    prepared.migrated_sqlite(tmp_path)
    (tmp_path / "backups").write_text("in the way")
    server = WarmServer(tmp_path)
    with server:
        link = server.shell("from lounge.desk.first_staff import *; print(new_path())").strip()
        owner = Visitor(server)
        owner.post(link, username="Ada", password1="suya and zobo", password2="suya and zobo")
        wait_until(lambda: "The daily backup failed" in server.log)
        alert = Page(owner.get("/admin/").text).text("[role=alert]")
        assert alert.startswith("The last backup failed. Cannot back up to")
        # Enough that its download has to wait for its reader.
        server.rows("CREATE TABLE ballast AS SELECT randomblob(9000000)")

    (tmp_path / "backups").unlink()
    with server:
        [file] = wait_until(lambda: list(tmp_path.glob("backups/daily-*")))
        assert not Page(owner.get("/admin/").text).all("[role=alert]")
        assert owner.get("/admin/backup/").content == file.read_bytes()
    backups.files.verify_checksum(file)
    with closing(sqlite3.connect(file)) as copy:
        assert copy.execute("SELECT username FROM accounts_user").fetchall() == [("Ada",)]
    made = file.stat().st_mtime_ns
    server.shell("from lounge.server.backups import rotation; rotation._take_daily()")
    assert file.stat().st_mtime_ns == made
