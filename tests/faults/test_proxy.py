"""A lounge with no settings, behind deploy/nginx.conf on the same machine."""

import socket
import ssl
import sys
from contextlib import suppress

import httpx
import pytest

from tests.support import prepared
from tests.support.server import ROOT, Server
from tests.support.services import Nginx, wait_until
from tests.support.visitors import Visitor

PASSWORD = "jollof-and-dodo"
IMPATIENT = """
import daphne.server
from lounge.config.cli import main
from lounge.server import protocols
protocols.REQUEST_SECONDS = 2
main()
"""


@pytest.fixture(scope="module")
def lounge(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lounge")
    prepared.migrated_sqlite(folder)
    server = Server(folder, PYTHONPATH=ROOT)
    server.command = [sys.executable, "-c", IMPATIENT]
    with server:
        yield server


@pytest.fixture(scope="module")
def nginx(lounge, tmp_path_factory):
    proxy = Nginx(tmp_path_factory.mktemp("nginx")).start([lounge.port])
    yield proxy
    proxy.kill()


def browser(nginx, address):
    visitor = Visitor(nginx)
    visitor.http = httpx.Client(
        base_url=nginx.url,
        headers={"Origin": nginx.url},
        follow_redirects=True,
        timeout=60,
        transport=httpx.HTTPTransport(verify=False, local_address=address),
    )
    return visitor


def test_forms_work_and_one_visitor_cannot_lock_another_out(lounge, nginx):
    def sign_in(visitor, password):
        return visitor.post("/accounts/login/", username="Ada", password=password)

    fields = {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}
    assert browser(nginx, "127.0.0.1").post("/accounts/signup/", **fields).status_code == 200
    stranger, ada = browser(nginx, "127.0.0.2"), browser(nginx, "127.0.0.3")
    for attempt in range(10):
        sign_in(stranger, f"wrong-{attempt}")
    sign_in(stranger, PASSWORD)
    sign_in(ada, PASSWORD)
    assert ["sessionid" in one.http.cookies for one in (stranger, ada)] == [False, True]
    assert "WARNING" not in lounge.log


@pytest.mark.parametrize("proxied", [False, True])
def test_a_body_that_drips_is_cut_off(lounge, nginx, proxied):
    line = socket.create_connection(("127.0.0.1", nginx.port if proxied else lounge.port))
    if proxied:
        trust = ssl.create_default_context(cafile=nginx.folder / "fullchain.pem")
        line = trust.wrap_socket(line, server_hostname="127.0.0.1")

    def is_closed():
        try:
            with suppress(BlockingIOError, ssl.SSLWantReadError):
                line.send(b"x")
                return line.recv(4096) == b""
        except OSError:
            return True
        return False

    with line:
        line.sendall(b"POST /play/ HTTP/1.1\r\nHost: whot\r\nContent-Length: 99999\r\n\r\n")
        line.setblocking(False)
        assert not is_closed()
        wait_until(is_closed, "the request to be cut off", seconds=25)
    assert "Traceback" not in lounge.log
