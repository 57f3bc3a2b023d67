"""`backup` and `restore` on each database. test_backups.py uses them during play."""

import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from redis import Redis as RedisClient

from lounge.server.backups.files import CHECKSUM_BYTES
from tests.support import prepared
from tests.support.server import WarmServer
from tests.support.services import PgBouncer, Postgres, Redis, program

on_both = pytest.mark.parametrize("lounge", ["sqlite", "postgresql"], indirect=True)
on_sqlite = pytest.mark.parametrize("lounge", ["sqlite"], indirect=True)
on_postgresql = pytest.mark.parametrize("lounge", ["postgresql"], indirect=True)

STORE_AND_DIE = """
import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1], isolation_level=None)
database.execute("UPDATE config_sitekey SET key = 'tuesday'")
os._exit(0)
"""


class Lounge(WarmServer):
    """Its stored key stands for all that it holds."""

    def sql(self, statement):
        if address := self.environment.get("DATABASE_URL"):
            line = psycopg.connect(address, autocommit=True)
        else:
            line = sqlite3.connect(self.data_dir / "lounge.sqlite3", isolation_level=None)
        with closing(line):
            cursor = line.execute(statement)
            return cursor.description and cursor.fetchall()

    def store(self, text):
        self.sql("DELETE FROM config_sitekey")
        self.sql(f"INSERT INTO config_sitekey (id, key) VALUES (1, '{text}')")

    @property
    def stored(self):
        return self.sql("SELECT key FROM config_sitekey")[0][0]

    def run(self, *arguments, status=0):
        with (self.data_dir / "said").open("w+") as output:
            ended = self._launch(list(map(str, arguments)), output).wait(180)
            said = Path(output.name).read_text()
        assert ended == status, said
        return said

    def refusal(self, *arguments):
        [line] = self.run(*arguments, status=1).splitlines()
        return line

    def restore(self, file):
        return Path(re.search("is kept in (.*)", self.run("restore", file))[1])


@pytest.fixture(scope="module")
def postgres():
    service = Postgres(durable=False).start()
    service.execute("CREATE ROLE whot LOGIN PASSWORD 'hunter 2@'")
    rules = service.folder / "data" / "pg_hba.conf"
    rules.write_text(f"host all whot 127.0.0.1/32 scram-sha-256\n{rules.read_text()}")
    service.execute("SELECT pg_reload_conf()")
    yield service
    service.remove()


@pytest.fixture(scope="module")
def lounges(postgres, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sqlite")
    prepared.migrated_sqlite(folder)
    postgres.execute("CREATE DATABASE whot OWNER whot")
    address = f"postgres://whot:hunter%202%40@127.0.0.1:{postgres.port}/whot"
    other = Lounge(tmp_path_factory.mktemp("postgresql"), DATABASE_URL=address)
    other.run("migrate")
    return {"sqlite": Lounge(folder), "postgresql": other}


@pytest.fixture
def lounge(lounges, request):
    lounges[request.param].store("monday")
    return lounges[request.param]


@pytest.fixture
def backup(lounge, tmp_path):
    lounge.run("backup", file := tmp_path / "Adé's backup?.1")
    return file


def mode(file):
    return file.stat().st_mode & 0o777


@on_both
def test_a_backup_replaces_an_older_one_and_a_restore_can_be_undone(lounge, backup):
    backup.chmod(0o644)
    lounge.store("tuesday")
    lounge.run("backup", backup)
    assert (list(backup.parent.iterdir()), mode(backup)) == ([backup], 0o600)

    lounge.store("wednesday")
    lounge.sql("CREATE TABLE later (key bigint REFERENCES config_sitekey (id))")
    kept = lounge.restore(backup)
    assert (lounge.stored, mode(kept)) == ("tuesday", 0o600)
    lounge.sql("CREATE TABLE later (key bigint)")

    lounge.restore(kept)
    assert lounge.stored == "wednesday"
    lounge.sql("DROP TABLE later")


@on_both
def test_a_damaged_file_is_refused(lounge, backup):
    whole = backup.read_bytes()
    lounge.store("tuesday")
    for content, reason in [
        (b"", "not a backup"),
        (whole[: len(whole) // 2], "damaged|cannot be read"),
        (whole[: -CHECKSUM_BYTES - 9], "damaged|cannot be read"),
        (whole.replace(b"monday", b"sunday").replace(b"UTF8", b"UTF9"), "checksum"),
    ]:
        backup.write_bytes(content)
        assert re.search(reason, lounge.refusal("restore", backup))
    assert "no such file" in lounge.refusal("restore", backup.with_name("missing"))
    assert lounge.stored == "tuesday"


@on_both
def test_a_running_lounge_is_backed_up_but_not_restored(lounge, backup):
    lounge.store("tuesday")
    with lounge:
        assert "A lounge is running" in lounge.refusal("restore", backup)
        assert lounge.stored == "tuesday"
        lounge.run("backup", backup)


@on_sqlite
def test_a_backup_goes_over_nothing_but_a_backup(lounge, tmp_path):
    (diary := tmp_path / "diary").write_text("Dear diary")
    os.mkfifo(pipe := tmp_path / "pipe")
    for file in (diary, pipe, tmp_path):
        assert "not a backup" in lounge.refusal("backup", file)
    for name in ("lounge.sqlite3", "lounge.sqlite3-wal"):
        assert "own database" in lounge.refusal("backup", lounge.data_dir / name)
    assert "No such file or directory" in lounge.refusal("backup", tmp_path / "no" / "folder")
    assert diary.read_text() == "Dear diary"


def test_the_wrong_folder_or_database_gives_no_backup(postgres, tmp_path):
    for address in (None, postgres.create("empty")):
        done = WarmServer(tmp_path, DATABASE_URL=address).manage("backup", tmp_path / "backup")
        assert (done.returncode, "There is no lounge in" in done.stderr) == (1, True)
    assert not [*tmp_path.glob("backup"), *tmp_path.glob("lounge.*")]


@on_sqlite
def test_a_damaged_database_spares_the_last_backup_and_is_kept_by_a_restore(lounge, backup):
    good, database = backup.read_bytes(), lounge.data_dir / "lounge.sqlite3"
    [(page,)] = lounge.sql("SELECT rootpage FROM sqlite_schema WHERE name = 'config_sitekey'")
    with database.open("r+b") as opened:
        opened.seek((page - 1) * 4096)
        opened.write(b"\xff" * 4096)
    damaged = database.read_bytes()
    assert "malformed" in lounge.refusal("backup", backup)
    assert (list(backup.parent.iterdir()), backup.read_bytes()) == ([backup], good)
    assert lounge.restore(backup).read_bytes() == damaged
    assert (lounge.stored, mode(database)) == ("monday", 0o600)


@on_sqlite
def test_what_a_killed_lounge_left_in_its_log_is_kept_and_not_applied(lounge, backup):
    with lounge:
        # The last connection to close empties the log, and the lounge may have none open yet.
        store = [sys.executable, "-c", STORE_AND_DIE, lounge.data_dir / "lounge.sqlite3"]
        subprocess.run(store, check=True)
    assert b"tuesday" in (lounge.data_dir / "lounge.sqlite3-wal").read_bytes()
    kept = lounge.restore(backup)
    assert lounge.stored == "monday"
    lounge.restore(kept)
    assert lounge.stored == "tuesday"


@on_sqlite
def test_another_programs_or_databases_file_is_refused(lounge, lounges, backup):
    assert "from SQLite" in lounges["postgresql"].refusal("restore", backup)
    with closing(sqlite3.connect(other := backup.with_name("other"))) as database:
        database.execute("CREATE TABLE recipes (name)")
    assert "does not hold a lounge" in lounge.refusal("restore", other)


@on_sqlite
def test_sqlites_own_tools_read_our_backups_and_we_read_theirs(lounge, backup):
    with closing(sqlite3.connect(backup)) as database:
        database.execute("VACUUM INTO ?", [str(theirs := backup.with_name("theirs"))])
    lounge.store("tuesday")
    lounge.restore(theirs)
    assert lounge.stored == "monday"


@on_postgresql
def test_postgresqls_own_tools_read_our_backups_and_we_read_theirs(lounge, backup, postgres):
    pg_dump, pg_restore = (program(name, "postgresql") for name in ("pg_dump", "pg_restore"))
    address, theirs = postgres.create("copy"), backup.with_name("theirs")
    subprocess.run([pg_dump, "-Fc", "-f", theirs, address], check=True)
    assert "does not hold a lounge" in lounge.refusal("restore", theirs)
    subprocess.run([pg_restore, "--no-owner", "-d", address, backup], check=True)
    subprocess.run([pg_dump, "-Fc", "-f", theirs, address], check=True)
    lounge.store("tuesday")
    lounge.restore(theirs)
    assert lounge.stored == "monday"


@on_postgresql
def test_a_restore_that_fails_half_way_changes_nothing(lounge, backup):
    lounge.sql("CREATE FUNCTION clash() RETURNS int LANGUAGE sql AS 'SELECT 1'")
    lounge.run("backup", backup)
    lounge.store("tuesday")
    assert "already exists" in lounge.refusal("restore", backup)
    assert lounge.stored == "tuesday"
    lounge.sql("DROP FUNCTION clash")


def test_a_pooler_is_refused_before_its_connections_are_spoilt(lounges, postgres, tmp_path):
    with PgBouncer(postgres) as pooler:
        done = WarmServer(tmp_path, DATABASE_URL=pooler.url("whot")).manage(
            "backup", tmp_path / "b"
        )
    assert (done.returncode, "address of PostgreSQL itself" in done.stderr) == (1, True)


@on_sqlite
def test_a_restore_empties_our_part_of_redis(backup, tmp_path):
    redis = Redis().start()
    try:
        client = RedisClient.from_url(redis.url)
        server = Lounge(tmp_path / "new", REDIS_URL=redis.url)
        server.shell("from django.core.cache import cache; cache.set('guest-of:browser', 7)")
        client.set("theirs", 1)
        assert len(client.keys()) == 2
        assert "kept" not in server.run("restore", backup)
        assert (server.stored, client.keys()) == ("monday", [b"theirs"])
    finally:
        redis.kill()
