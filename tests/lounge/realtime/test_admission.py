"""A crowd coming back after a restart: who is let in, at what cost, and whose clock waits."""

import asyncio
import socket
import threading
import time
from datetime import timedelta

import psutil
import pytest
from asgiref.testing import ApplicationCommunicator
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts.models import User
from lounge.realtime import admission, process, sign_in, sockets, versions
from lounge.realtime.batch import Batch
from lounge.server.page_queue import PageQueueMiddleware
from lounge.tables.live import timekeeper
from lounge.tables.models import Game, Move
from tests.guards.lines import answers_a_ping
from tests.support.processes import eventually, on_processes, settle
from tests.support.services import frozen
from tests.support.tables import append, dealt_table, make_user, secret_where
from tests.support.viewers import Viewer
from tests.support.visitors import Visitor


def test_handshakes_are_bounded_and_one_that_has_gone_is_never_looked_at(monkeypatch):
    monkeypatch.setattr(admission, "HANDSHAKES_AT_ONCE", 2)
    monkeypatch.setattr("lounge.lib.queues.CROWDED_AFTER", 0)
    looked_at, opened = [], []

    async def scenario(registry):
        monkeypatch.setattr(process, "running", registry.runtime)
        handshakes, decided = registry.runtime.admission.handshakes, asyncio.Event()

        class Slow(sockets.LiveSocket):
            async def admits(self):
                looked_at.append(self.address)
                return await decided.wait()

            async def opened(self):
                opened.append(self.address)

        async def hang_up(names):
            for name in names:
                await clients[name].send_input({"type": "websocket.disconnect", "code": 1006})

        clients = {}
        for name in "abcd":
            scope = {"type": "websocket", "client": (name, 0), "headers": [(b"host", b"localhost")]}
            clients[name] = ApplicationCommunicator(Slow.as_asgi(), scope | {"query_string": b""})
            await clients[name].send_input({"type": "websocket.connect"})
        await eventually(lambda: len(handshakes.waiting) == 2)
        assert looked_at == ["a", "b"]
        await hang_up("ad")
        await clients["d"].wait(60)
        decided.set()
        await eventually(lambda: not handshakes.running)
        await hang_up("bc")
        for client in clients.values():
            await client.wait(60)
        assert registry.runtime.admission.crowded_at

    on_processes(scenario)
    assert (looked_at, opened) == (["a", "b", "c"], ["b", "c"])


def test_polls_make_way_for_a_crowd_of_sockets_and_other_requests_do_not_wait(monkeypatch):
    monkeypatch.setattr(admission, "HANDSHAKES_AT_ONCE", 0)
    served = []

    async def scenario(registry):
        monkeypatch.setattr(process, "running", registry.runtime)
        answered = asyncio.Event()

        async def django(scope, receive, send):
            served.append((scope["path"], (await receive())["type"]))
            await answered.wait()

        queue = PageQueueMiddleware(django)

        async def ask(path, method="GET"):
            # Each path is a browser of its own.
            scope = {"type": "http", "method": method, "path": path, "client": (path, 0)}
            client = ApplicationCommunicator(queue, scope | {"headers": [(b"x-seen", b"")]})
            await client.send_input({"type": "http.request"})
            return client

        handshake = asyncio.create_task(registry.runtime.admission.handshakes.turn())
        clients = [await ask("first")]
        await eventually(lambda: served)
        clients += [await ask("waits"), await ask("leaves"), await ask("move", "POST")]
        await eventually(lambda: len(served) == len(registry.runtime.admission.polls.waiting) == 2)
        greedy = [await ask("waits") for _ in range(5)]
        await eventually(lambda: all(client.input_queue.empty() for client in greedy))
        await settle()
        assert len(registry.runtime.admission.polls.waiting) == 2
        for client in greedy:
            await client.send_input({"type": "http.disconnect"})
        await clients[2].send_input({"type": "http.disconnect"})
        assert (await clients[2].receive_output(60))["status"] == 503
        answered.set()
        for client in clients + greedy:
            await client.wait(60)
        handshake.cancel()

    on_processes(scenario)
    assert served == [(path, "http.request") for path in ("first", "move", "waits")]


def test_the_server_does_nothing_for_requests_whose_clients_left_before_it_read_them(server):
    user = make_user()
    table = dealt_table(user, make_user(), secret=secret_where(lambda game: game.turn == 0))
    ada = Visitor(server, user)
    common = f"HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: sessionid={ada.http.cookies['sessionid']}\r\n"
    requests = [
        f"GET /t/{table.code}/?dropped {common}HX-Request: true\r\nX-Seen: \r\n"
        f"X-Version: {versions.current()}\r\n\r\n",
        f"GET /ws/t/{table.code}/?v={versions.current()}&dropped {common}"
        "Upgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n",
    ]
    with frozen(psutil.Process(server.process.pid)):
        for request in requests:
            with socket.create_connection(("127.0.0.1", server.port)) as client:
                client.sendall(request.encode())
    # Each of those would have logged a drop, as this one does.
    assert answers_a_ping(ada.connect(f"/ws/t/{table.code}/?v={versions.current()}&dropped"))
    server.stop()
    assert list(Move.objects.values_list("move", flat=True)) == ["offline", "online"]
    assert "Traceback" not in server.log


@pytest.fixture
def overdue(lounge_db, monkeypatch):
    """A table whose first player has used up their turn and their time for a dropped line."""
    monkeypatch.setattr(timekeeper, "RETRY_SECONDS", 0.01)
    user = make_user()
    table = dealt_table(user, make_user(), secret=secret_where(lambda game: game.turn == 0))
    Game.objects.update(dealt_at=timezone.now() - timedelta(seconds=70))
    append(table, (0, "offline", "table"))
    return table, user


async def in_a_crowd(registry, table):
    registry.runtime.awake_since, registry.runtime.admission.crowded_at = 0, time.time()
    return await registry.table(table.code)


def test_someone_kept_out_by_a_crowd_gets_a_whole_turn_once_they_are_in(overdue):
    table, user = overdue

    async def scenario(registry):
        live = await in_a_crowd(registry, table)
        await eventually(lambda: live.timekeeper._postponed_step)  # It has rung, and held off.
        assert live.log.state.seq == 1
        came_at = time.time()
        await live.connect(Viewer(user), after_drop=False)
        await eventually(lambda: live.log.state.seq > 1)
        assert live.timekeeper.due_at > came_at + live.log.state.game.rules.turn_seconds

    on_processes(scenario, keeps_time=True)
    assert list(Move.objects.values_list("move", flat=True)) == ["offline", "back"]


@pytest.mark.parametrize("limit", ["RETURN_SECONDS", "LONGEST_POSTPONEMENT"])
def test_the_clock_does_not_wait_for_ever(overdue, monkeypatch, limit):
    monkeypatch.setattr(timekeeper, limit, 0)

    async def scenario(registry):
        live = await in_a_crowd(registry, overdue[0])
        await eventually(lambda: live.log.state.game.turn == 1)

    on_processes(scenario, keeps_time=True)
    assert Move.objects.filter(by="clock").exists()


def test_a_crowd_buys_no_time_for_someone_who_was_in_all_along(overdue):
    table, user = overdue

    async def scenario(registry):
        live = await in_a_crowd(registry, table)
        await live.connect(Viewer(user), after_drop=False)
        live.audience.connections.came_at[user.pk] -= 70
        await eventually(lambda: live.log.state.game.turn == 1)

    on_processes(scenario, keeps_time=True)
    assert not Move.objects.filter(move="back").exists()


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client.session.session_key


def test_any_number_of_sessions_are_checked_in_two_queries(db, django_assert_num_queries):
    users = {signed_in(user): user for user in (make_user() for _ in range(3))}
    with django_assert_num_queries(2):
        assert sign_in.users_of({*users, "unknown"}) == users


def test_a_session_that_would_not_open_a_page_opens_no_socket(db, settings):
    keys = {
        name: signed_in(make_user(name)) for name in ("Good", "Old", "Changed", "Barred", "Gone")
    }
    stranger = Client().session.session_key
    Session.objects.filter(pk=keys["Old"]).update(expire_date=timezone.now())
    User.objects.named("Changed").update(password="another hash")
    User.objects.named("Barred").update(is_active=False)
    User.objects.named("Gone").delete()
    assert list(sign_in.users_of({*keys.values(), stranger})) == [keys["Good"]]
    settings.AUTHENTICATION_BACKENDS = ["django.contrib.auth.backends.ModelBackend"]
    assert not sign_in.users_of({keys["Good"]})


def test_those_who_ask_during_a_batch_share_the_next():
    batches, finish = [], threading.Event()

    def double(numbers):
        batches.append(numbers)
        finish.wait(60)
        return {number: 2 * number for number in numbers if number != 3}

    async def scenario(registry):
        batch, answers = Batch(double), []
        for number in (1, 1, 2, 3):
            answers.append(asyncio.create_task(batch.get(registry.runtime.database, number)))
            await eventually(lambda: batches)
        finish.set()
        return await asyncio.gather(*answers)

    assert on_processes(scenario) == [2, 2, 4, None]
    assert batches == [{1}, {1, 2, 3}]
