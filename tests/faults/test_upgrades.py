"""Upgrades that fail or are cut off, and backups on a disk that is filling up."""

import os
import shutil
import subprocess

import pytest

from tests.support import prepared
from tests.support.prepared import ROOT
from tests.support.server import Server, WarmServer
from tests.support.services import Postgres, SmallDisk, wait_until

SETTINGS = """
from lounge.config.settings import *
INSTALLED_APPS += ["next_version"]
"""
MIGRATION = """
import os, time
from django.db import migrations
class Migration(migrations.Migration):
    dependencies = [{after}]
    operations = [{operation}]
"""


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    if request.param == "sqlite":
        prepared.migrated_sqlite(tmp_path)
        yield None
    else:
        postgres = Postgres(durable=False).start()
        yield prepared.migrated_postgres(postgres.create("lounge"))
        postgres.remove()


def next_version(folder, database, last_step):
    """Its first migration changes a row and makes a table. Its second calls `last_step`."""
    (migrations := folder / "next_version" / "migrations").mkdir(parents=True, exist_ok=True)
    (migrations / "__init__.py").touch()
    (migrations.parent / "settings.py").write_text(SETTINGS)
    first = "UPDATE desk_operator SET name = 'changed'", "CREATE TABLE novelty (id integer)"
    (migrations / "first.py").write_text(
        MIGRATION.format(after="", operation=f"migrations.RunSQL({list(first)})")
    )
    (migrations / "second.py").write_text(
        MIGRATION.format(
            after="('next_version', 'first')",
            operation=f"migrations.RunPython(lambda *_: {last_step})",
        )
    )
    return Server(
        folder,
        DATABASE_URL=database,
        DJANGO_SETTINGS_MODULE="next_version.settings",
        PYTHONPATH=f"{folder}{os.pathsep}{ROOT}",
        PYTHONDONTWRITEBYTECODE=1,
    )


def state(server):
    return server.rows("SELECT name, (SELECT count(*) FROM django_migrations) FROM desk_operator")


def test_an_upgrade_shows_its_progress_and_happens_wholly_or_not_at_all(tmp_path, database):
    failing = next_version(tmp_path, database, "1 / 0")
    before = state(failing)
    done = failing.manage("serve", "--port", "0", timeout=180)
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith(
        "CommandError: The upgrade failed at step 2 of 2 (next_version.second), "
        "and the database is as it was."
    )
    assert state(failing) == before

    slow = next_version(tmp_path, database, "time.sleep(600)").start(wait=False)
    try:
        wait_until(lambda: "s: step 2 of 2 (next_version.second)" in slow.log, seconds=180)
    finally:
        slow.kill()
    assert "Still upgrading after" in slow.log
    assert state(slow) == before

    next_version(tmp_path, database, "None").manage("upgrade", check=True)
    assert state(slow) == [("changed", before[0][1] + 2)]
    # However often it was tried.
    assert len(list(tmp_path.glob("backups/before-upgrade-*"))) == (0 if database else 1)


def test_backups_give_way_on_a_filling_disk_but_the_newest_stays(tmp_path):
    with SmallDisk() as disk:
        (disk.folder / "static").mkdir()
        prepared.migrated_sqlite(disk.folder)
        lounge = WarmServer(disk.folder)
        lounge.rows("CREATE TABLE ballast AS SELECT randomblob(10000000)")
        (folder := disk.folder / "backups").mkdir()
        for day in range(1, 6):
            (old := folder / f"daily-2020-01-0{day}.sqlite3").write_bytes(bytes(10**7))
            os.utime(old, (day, day))

        lounge.manage("backup", check=True)
        *older, newest = sorted(folder.glob("daily-*"))
        assert [one.stem[-1] for one in older] == ["3", "4", "5"]
        assert shutil.disk_usage(folder).free > newest.stat().st_size

        for one in older[1:]:
            one.unlink()
        (disk.folder / "other").write_bytes(bytes(shutil.disk_usage(folder).free - 10**6))
        with pytest.raises(subprocess.CalledProcessError) as refusal:
            lounge.manage("backup", check=True)
        assert "There is no room for a backup" in refusal.value.stderr
        assert sorted(folder.glob("daily-*")) == [older[0], newest]
        assert "(whot.disk) The disk of" in lounge.manage("check", "--deploy").stderr
