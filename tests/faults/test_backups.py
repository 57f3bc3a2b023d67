"""The steps in docs/operators/backups.md, each with a game finished and another half played."""

import json
import shlex
from contextlib import ExitStack

import pytest

from tests.support.people import check_people_played
from tests.support.server import Server
from tests.support.services import Postgres, wait_until
from tests.support.visitors import Visitor, play_to_the_end

DUMP = shlex.split("dumpdata --format jsonl --natural-foreign -e contenttypes -e auth.permission")
PASSWORD = "jollof-and-dodo"


@pytest.fixture
def postgres():
    service = Postgres(durable=False).start()
    yield service
    service.remove()


@pytest.fixture
def start():
    with ExitStack() as servers:
        yield lambda server: servers.enter_context(server)


def run(server, *arguments):
    done = server.manage(*arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def contents(dump):
    # A dump keeps milliseconds, and writes a time that falls on a whole second either way.
    rows = map(json.loads, dump.replace(".000Z", "Z").splitlines())
    return sorted(json.dumps(row, sort_keys=True) for row in rows)


def follow(server, *visitors):
    for visitor in visitors:
        visitor.url = visitor.http.base_url = server.url


def test_a_lounge_survives_a_restore_a_move_to_postgresql_and_another_restore(
    tmp_path, postgres, start
):
    first = start(Server(tmp_path / "first"))
    ada, bayo = Visitor(first), Visitor(first)
    ada.post("/accounts/signup/", username="Adébáyọ̀", password1=PASSWORD, password2=PASSWORD)
    code = ada.open(rules="lagos-hotel", seats=2)
    bayo.post(f"/t/{code}/sit/")
    ada.post(f"/t/{code}/start/")
    play_to_the_end(ada.watch(code), bayo.watch(code))
    wait_until(lambda: "data-wins" in ada.get("/champions/all-time/").text)
    code = bayo.open("/play/", seats=2, rules="relaxed")
    tab = bayo.watch(code).until(lambda tab: "market" in tab.moves)

    second = first.manage("serve", "--port", "0", timeout=120)
    assert (second.returncode, second.stderr.count("\n")) == (1, 1)
    assert "SQLite takes only one" in second.stderr

    def is_as_it_was(server):
        follow(server, ada, bayo)
        page = bayo.page(code)
        assert (page.step, page.hand) == (tab.step, tab.hand)
        assert "Adébáyọ̀" in ada.get("/accounts/").text
        return "data-wins" in ada.get("/champions/all-time/").text

    restored = Server(tmp_path / "restored")
    run(first, "backup", backup := tmp_path / "backup")
    first.kill()
    run(restored, "restore", backup)
    assert is_as_it_was(start(restored))
    restored.stop()

    dump = tmp_path / "lounge.jsonl"
    run(restored, *DUMP, "-o", dump)
    moved = Server(tmp_path / "moved", DATABASE_URL=postgres.create("moved"))
    run(moved, "migrate")
    run(moved, "flush", "--no-input")
    run(moved, "loaddata", dump)
    assert contents(run(moved, *DUMP)) == contents(dump.read_text())

    with moved:
        run(moved, "backup", backup)
    last = Server(tmp_path / "last", DATABASE_URL=postgres.create("last"))
    run(last, "restore", backup)
    assert is_as_it_was(start(last))
    play_to_the_end(bayo.watch(code))
    check_people_played(last.rows)
    newcomer = Visitor(last)
    newcomer.post("/accounts/login/", username="Adébáyọ̀", password=PASSWORD)
    assert "Adébáyọ̀" in newcomer.get("/accounts/").text
    assert Visitor(last).open("/play/")
    assert "Traceback" not in last.log
