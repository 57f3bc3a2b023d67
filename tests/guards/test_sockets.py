"""Who may open a socket, what closes it, and what one client can cost."""

import json
import re
import socket
from contextlib import suppress

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from websockets.exceptions import ConnectionClosed

from accounts.models import User
from lounge.home import apartments
from lounge.realtime import sockets
from lounge.server.protocols import LARGEST_BODY, LARGEST_FRAME
from tests.guards.lines import answers_a_ping, is_refused, until_closed
from tests.support.services import wait_until
from tests.support.tables import dealt_table, make_user, waiting_table
from tests.support.visitors import Visitor

TOKEN = "a-token-for-the-tests"
TOO_BIG = 1009


def test_a_socket_opens_only_from_our_own_pages_and_to_our_own_addresses(server):
    user = make_user()
    ada, table = Visitor(server, user), waiting_table(user)
    strange = ["https://elsewhere.example", "null", "http://127.0.0.1:1", f"{server.url}.example"]
    for path in (f"/ws/t/{table.code}/", "/ws/", f"/ws/h/{apartments.of(user).link}/"):
        assert not is_refused(ada, path)
        for origin in strange:
            assert is_refused(ada, path, origin=origin), origin
    for path in ("/", "/ws/h/link/", "/ws/t/ACDEFGHJ/", "/ws/t/%00/", "/ws/t/%ff/", "/static/x"):
        assert is_refused(ada, path), path
    assert "Traceback" not in server.log


def test_sockets_close_when_their_user_may_no_longer_be_there(server):
    """Most of these changes are made here, with no Redis, so no message reaches the server."""

    def change_password(user, visitor):
        user.set_password("a new password")
        user.save()

    def sessions(visitor):
        return Session.objects.filter(pk=visitor.http.cookies["sessionid"])

    endings = [
        lambda user, visitor: visitor.post("/accounts/logout/"),
        lambda user, visitor: sessions(visitor).delete(),
        lambda user, visitor: sessions(visitor).update(expire_date=timezone.now()),
        change_password,
        lambda user, visitor: User.objects.filter(pk=user.pk).update(is_active=False),
        lambda user, visitor: user.delete(),
    ]
    host = make_user()
    paths = f"/ws/t/{waiting_table(host).code}/", "/ws/"
    bystander, doomed = Visitor(server, host).connect(paths[0]), []
    for end in endings:
        user = make_user()
        visitor = Visitor(server, user)
        doomed += [visitor.connect(path) for path in paths]
        end(user, visitor)
    assert [until_closed(one)[0] for one in doomed] == [sockets.LOOK_AGAIN] * len(doomed)
    assert answers_a_ping(bystander)


def test_each_limit_gives_a_clear_refusal_to_its_breaker_alone(server):
    host, watcher = make_user(), make_user()
    path = f"/ws/t/{waiting_table(host).code}/"
    bystander, ada = Visitor(server, host).connect(path), Visitor(server, watcher)

    for compression in ("deflate", None):
        talker = ada.connect(path, compression=compression)
        assert answers_a_ping(talker, "{}".ljust(LARGEST_FRAME))
        talker.send("{}".ljust(LARGEST_FRAME + 1))
        assert until_closed(talker)[0] == TOO_BIG

    for message in ("{}", "nonsense", json.dumps({"move": "market", "step": 1})):
        talker = ada.connect(path)
        with suppress(ConnectionClosed):
            for _ in range(1000):
                talker.send(message)
        code, said = until_closed(talker)
        assert (code, "Too many messages" in said) == (sockets.TOO_FAST, True)

    stranger = Visitor(server)
    stranger.get("/")
    for visitor in (ada, stranger):
        tabs = [visitor.connect(path) for _ in range(sockets.SOCKETS_FOR_A_USER + 1)]
        code, said = until_closed(tabs[0])
        assert (code, "too many tabs" in said) == (sockets.TOO_MANY_TABS, True)
        # Going from page to page, however often, costs the oldest tab nothing.
        for tab in tabs[2:]:
            tab.close()
        for _ in range(sockets.SOCKETS_FOR_A_USER + 1):
            visitor.connect(path).close()
        assert answers_a_ping(tabs[1])

    assert ada.post("/play/", rules="x" * LARGEST_BODY).status_code == 413
    assert ada.http.post("/play/", content=iter([b"x" * LARGEST_BODY] * 2)).status_code == 413
    assert answers_a_ping(bystander)
    assert "Traceback" not in server.log


def test_the_limit_on_messages_is_only_for_those_received(server):
    user = make_user()
    path = f"/ws/t/{dealt_table(user, seats=8).code}/"
    assert len(Visitor(server, user).connect(path, compression=None).recv(60)) > LARGEST_FRAME


def test_a_tab_is_not_let_in_as_a_stranger_while_another_is_signing_in(server):
    member = make_user(password="kolanut-and-zobo")
    path, ada = f"/ws/t/{waiting_table(member).code}/", Visitor(server, make_user())
    ada.get("/accounts/login/")
    before = ada.http.cookies["sessionid"], ada.http.cookies["csrftoken"]
    ada.post("/accounts/login/", username=member.name, password="kolanut-and-zobo")
    assert not is_refused(ada, path)
    other_tab = Visitor(server)
    other_tab.http.cookies.update(dict(zip(("sessionid", "csrftoken"), before, strict=True)))
    assert is_refused(other_tab, path)


@pytest.fixture
def deaf():
    with socket.socket() as line:
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        yield line


def test_a_client_that_stops_reading_is_dropped(serve, deaf):
    server, user = serve(WHOT_METRICS_TOKEN=TOKEN), make_user()
    table = dealt_table(user, seats=8, rules="knockout", house_rules={"knockout_at": 500})
    ada = Visitor(server, user)
    player = ada.watch(table.code)
    deaf.connect(("127.0.0.1", server.port))
    deaf.sendall(
        f"GET /ws/t/{table.code}/ HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
        "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
    )
    assert deaf.recv(12) == b"HTTP/1.1 101"

    def open_sockets():
        metrics = ada.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
        return float(re.search(r"^whot_sockets (.+)", metrics, re.MULTILINE)[1])

    wait_until(lambda: open_sockets() == 2)
    while open_sockets() == 2:
        assert sum(map(len, player.frames)) < 2_000_000
        player.until(lambda tab: tab.choice).send(player.choice)
        player.read(60)
    assert not player.sync().over
