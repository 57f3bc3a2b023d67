"""Limits fall on whoever breaks them, and not on the rest of their carrier."""

from types import SimpleNamespace

import pytest
from asgiref.testing import ApplicationCommunicator
from django.test import Client

from lounge.lib import limits
from lounge.lib.errors import TooManyError
from lounge.realtime import process, sockets
from lounge.tables.finding import lookup
from lounge.tables.models import Table
from lounge.tables.views.opening import NEW_TABLES
from tests.support.processes import on_processes
from tests.support.tables import make_user, waiting_table

NO_TABLE = "/t/ACDEFGHJ/"


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """The minute never turns unless a test turns it."""
    clock = SimpleNamespace(now=0, time=lambda: clock.now)
    monkeypatch.setattr(limits, "time", clock)
    return clock


def test_a_guesser_is_stopped_for_a_minute_and_their_neighbour_is_not(lounge_db, clock):
    table, guesser = waiting_table(make_user()).get_absolute_url(), Client()
    statuses = [guesser.get(NO_TABLE).status_code for _ in range(lookup.MISSES.most + 2)]
    assert statuses == [404] * (lookup.MISSES.most + 1) + [429]
    assert "too many wrong table codes" in guesser.get(table).text
    assert Client().get(table).status_code == 200
    clock.now += 60
    assert guesser.get(table).status_code == 200


def test_a_carriers_typing_mistakes_lock_nobody_out_but_a_flood_does(db):
    user = make_user()
    code = waiting_table(user).code

    def miss(times, browser):
        for number in range(times):
            lookup.find("", None, browser=browser and f"{number}", address="carrier")

    miss(lookup.MISSES_WITH_NO_COOKIE.most - 1, browser=None)
    assert lookup.find(code, None, browser=None, address="carrier")
    with pytest.raises(TooManyError):
        miss(2, browser=None)
    with pytest.raises(TooManyError):
        miss(lookup.MISSES_BY_ADDRESS.most, browser=True)
    assert lookup.find(code, user.pk, browser=None, address="carrier")


def test_new_tables_are_limited_for_each_user(db, client):
    user = make_user()
    client.force_login(user)
    for _ in range(NEW_TABLES.most):
        NEW_TABLES.check(user.pk)
    before = Table.objects.count()
    for address in ("/play/", "/tables/"):
        assert client.post(address).status_code == 429
    assert Table.objects.count() == before
    assert Client().post("/tables/").status_code == 302


def test_strangers_sockets_are_limited_for_each_address(monkeypatch):
    monkeypatch.setattr(sockets, "STRANGERS_AT_AN_ADDRESS", 2)

    async def scenario(registry):
        monkeypatch.setattr(process, "running", registry.runtime)
        lines = []

        async def is_let_in(address):
            scope = {"type": "websocket", "client": (address, 0), "query_string": b""}
            scope["headers"] = [(b"host", b"localhost")]
            lines.append(ApplicationCommunicator(sockets.LiveSocket.as_asgi(), scope))
            await lines[-1].send_input({"type": "websocket.connect"})
            return (await lines[-1].receive_output(60))["type"] == "websocket.accept"

        async def close_all():
            while lines:
                await lines[-1].send_input({"type": "websocket.disconnect", "code": 1000})
                await lines.pop().wait(60)

        answers = [await is_let_in(address) for address in "aaab"]
        await close_all()
        answers.append(await is_let_in("a"))
        await close_all()
        return answers

    assert on_processes(scenario) == [True, True, False, True, True]
