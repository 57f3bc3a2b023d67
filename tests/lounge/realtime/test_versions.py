"""Which sockets and polls are told to reload their page."""

from lounge.realtime import versions
from tests.support.tables import dealt_table, make_user
from tests.support.visitors import Visitor


def test_a_socket_from_another_version_is_told_to_reload_and_a_scripts_is_not(server):
    ada = make_user()
    visitor, table = Visitor(server, ada), f"/ws/t/{dealt_table(ada).code}/"
    from_0_2_0 = [f"{table}?dropped", f"{table}?seen=a.b", "/ws/lounge/", "/ws/h/link/inside/"]
    for path in *from_0_2_0, f"{table}?v=other":
        with visitor.connect(path) as socket:
            assert socket.recv(60) == versions.RELOAD, path
    for path in table, f"{table}?v={versions.current()}&dropped":
        with visitor.connect(path) as socket:
            assert 'id="hand"' in socket.recv(60), path


def test_a_poll_from_another_version_is_told_once(client, db):
    told = client.get("/", headers={"HX-Request": "true", "X-Seen": ""})
    assert told.text == versions.RELOAD
    assert "no-store" in told["Cache-Control"]
    # A second frame would start the reload again, and on a slow line it might never finish.
    assert client.get("/", headers={"HX-Request": "true", "X-Seen": told["X-Seen"]}).text == ""
