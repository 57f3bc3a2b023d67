"""The table's page, asked for by a browser that has no socket."""

import re

import pytest

from lounge.realtime import versions
from tests.support.tables import append, dealt_table, make_user, secret_where, state_of


@pytest.fixture
def table(lounge_db, client):
    ada = make_user("Ada")
    client.force_login(ada)
    return dealt_table(ada, make_user("Bola"), secret=secret_where(lambda game: game.turn == 0))


def poll(client, table, seen="", query=""):
    headers = {"HX-Request": "true", "X-Seen": seen, "X-Version": versions.current()}
    response = client.get(table.get_absolute_url() + query, headers=headers)
    return set(re.findall(r'id="([\w-]+)" hx-swap-oob', response.text)), response["X-Seen"]


def test_a_poll_gets_only_what_it_has_not_seen(client, table):
    regions, seen = poll(client, table)
    assert "layout" in regions
    assert poll(client, table, seen) == (set(), seen)
    append(table, (0, "market"))
    regions, _ = poll(client, table, seen)
    assert {"hand", "step"} <= regions
    assert not {"layout", "call-card"} & regions


def test_digests_that_do_not_fit_get_the_whole_table(client, table):
    _, seen = poll(client, table)
    for wrong in ("...", "é", "~~~~", seen.rpartition(".")[0], f"0.{seen}"):
        assert "layout" in poll(client, table, wrong)[0]
    client.logout()
    assert "layout" in poll(client, table, seen)[0]


def test_a_poll_after_a_drop_earns_the_extra_time(client, table):
    poll(client, table)
    assert state_of(table).people[0].grace == "unused"
    poll(client, table, query="?dropped")
    person = state_of(table).people[0]
    assert (person.grace, person.connection) == ("granted", "online")


def test_a_poll_gets_each_thing_said_once(client, table):
    _, seen = poll(client, table)
    for _ in range(2):
        client.post(f"{table.get_absolute_url()}say/", {"phrase": "abeg"})
        regions, seen = poll(client, table, seen)
        assert "talk" in regions
        assert "talk" not in poll(client, table, seen)[0]
