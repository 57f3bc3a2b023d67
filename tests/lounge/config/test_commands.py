import socket
import subprocess
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from accounts.models import User
from tests.support.server import Server
from tests.support.services import free_port, wait_until
from tests.support.tables import dealt_table, make_user


def refusal(folder, *arguments, **settings):
    done = Server(folder, **settings).manage(*arguments, stdin=subprocess.DEVNULL, timeout=120)
    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    return line


def test_a_taken_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = refusal(tmp_path, "serve", "--port", str(port))
    assert f"127.0.0.1:{port}: Address already in use. Choose another" in line


def test_a_bad_setting(tmp_path):
    line = refusal(tmp_path, "serve", WHOT_HOUSE_PACE="fast")
    assert line == "whot-lounge: WHOT_HOUSE_PACE must be a number from 0 to 100, not 'fast'"


def test_an_unreachable_database(tmp_path):
    address = f"postgres://whot:hunter2@127.0.0.1:{free_port()}/whot"
    line = refusal(tmp_path, "serve", "--port", "0", DATABASE_URL=address)
    assert "DATABASE_URL" in line
    assert "refused" in line
    assert "hunter2" not in line


def test_a_file_that_is_no_database(tmp_path):
    (tmp_path / "lounge.sqlite3").write_text("Dear diary" * 100)
    assert "lounge.sqlite3: file is not a database" in refusal(tmp_path, "serve", "--port", "0")


def test_a_command_before_the_first_serve_says_what_to_do(tmp_path):
    assert "Run the `migrate` or `serve` command" in refusal(tmp_path, "changepassword", "ada")


def test_what_a_command_writes_is_private(tmp_path):
    dump = tmp_path / "lounge.json"
    server = Server(tmp_path)
    for command in (["migrate", "sessions"], ["dumpdata", "sessions", "-o", dump]):
        server.manage(*command, umask=0, check=True)
    assert {file.stat().st_mode & 0o777 for file in (dump, tmp_path / "lounge.sqlite3")} == {0o600}


@pytest.fixture
def service_manager(tmp_path_factory):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(str(tmp_path_factory.mktemp("init") / "notify"))
        manager.settimeout(60)
        yield manager


def test_serve_says_that_it_is_open_and_cleans_up_by_itself(serve, service_manager):
    now, old = timezone.now(), {"date_joined": timezone.now() - timedelta(days=31)}
    idle, played = make_user(is_guest=True, **old), make_user(is_guest=True, **old)
    kept = {played, make_user(is_guest=True), make_user(**old)}
    dealt_table(played)
    Session.objects.create(session_key="expired", expire_date=now)
    Session.objects.create(session_key="current", expire_date=now + timedelta(days=1))

    server = serve(NOTIFY_SOCKET=service_manager.getsockname())

    assert service_manager.recv(100) == b"READY=1"
    assert "manage.py createsuperuser" in server.log
    wait_until(lambda: not User.objects.filter(pk=idle.pk).exists())
    assert set(User.objects.all()) == kept
    assert [session.pk for session in Session.objects.all()] == ["current"]


def test_a_database_that_a_newer_version_has_migrated_is_not_served(server):
    newer = MigrationRecorder.Migration.objects.create(app="tables", name="9999_newer")
    try:
        server.process.wait(60)
        again = server.manage("serve", "--port", "0", timeout=120)
    finally:
        newer.delete()
    said = "A newer version has migrated this database (tables.9999_newer). Install that version"
    assert f"Stopping. {said}" in server.log
    [line] = again.stderr.splitlines()
    assert (again.returncode, said in line) == (1, True)
