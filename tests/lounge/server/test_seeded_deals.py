"""Servers that tests start deal the same cards on every run. No other server does."""

from django.conf import settings

from tests.support import database, prepared, server
from tests.support.visitors import Page, Visitor

A_SECRET = "from lounge.tables.models.tables import new_secret; print(new_secret())"


def deal_three_ways(lounge):
    """At a new table, from the lounge's promise, and today's deal. Gives the secrets."""
    Visitor(lounge).open("/play/")
    ada = Visitor(lounge)
    promise = Page(ada.get("/").text).all("[name=ticket], [name=hash]")
    ada.open("/play/", **{one["name"]: one["value"] for one in promise})
    Visitor(lounge).open("/daily/")
    return lounge.rows("SELECT secret FROM tables_game ORDER BY id")


def test_a_seed_decides_every_deal_of_a_server(serve, monkeypatch, tmp_path):
    monkeypatch.setattr(server, "next_seed", iter(["one", "one", "two"]).__next__)
    prepared.migrated_sqlite(tmp_path)
    with server.Server(tmp_path) as elsewhere:
        first = deal_three_ways(elsewhere)
    empty, lounge = database.rows(), serve()
    assert deal_three_ways(lounge) == first
    lounge.kill()
    database.restore(empty)
    assert len({*first, *deal_three_ways(serve())}) == 6


def test_each_process_of_a_test_has_a_seed_of_its_own(request):
    assert [server.next_seed() for _ in range(2)] == [f"{request.node.nodeid}/{n}" for n in (1, 2)]


def test_the_real_command_is_not_seeded_by_anything_that_a_test_leaves_around_it():
    lounge = server.Server(settings.WHOT_DATA_DIR)
    printed = {lounge.manage("shell", "-v0", "-c", A_SECRET, check=True).stdout for _ in range(2)}
    assert len(printed) == 2
