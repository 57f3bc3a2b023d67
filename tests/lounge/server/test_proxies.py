from ipaddress import ip_network

import pytest
from django.test import Client

from lounge.server import proxies
from lounge.server.proxies import with_real_client


@pytest.fixture(autouse=True)
def _nothing_explained_yet(monkeypatch):
    monkeypatch.setattr(proxies, "_warned", set())


def seen(peer, forwarded, kind="http", scheme=b"https"):
    headers = [(b"x-forwarded-for", forwarded.encode()), (b"x-forwarded-proto", scheme)]
    scope = with_real_client({"type": kind, "client": (peer, 1), "headers": headers})
    return scope["client"][0], scope["scheme"]


@pytest.mark.parametrize("peer", ["127.0.0.1", "127.0.1.1", "::1", "::ffff:127.0.0.1"])
def test_a_proxy_on_loopback_is_believed_by_default(peer, caplog):
    assert seen(peer, "198.51.100.7") == ("198.51.100.7", "https")
    assert seen(peer, "198.51.100.7", "websocket", b"WSS") == ("198.51.100.7", "wss")
    assert not caplog.messages


def test_forwarded_headers_from_elsewhere_are_ignored_and_explained_once(caplog):
    with_real_client({"type": "http", "client": ("192.168.0.7", 1), "headers": []})
    for peer in ("10.0.0.1", "10.0.0.1", "10.0.0.2"):
        assert seen(peer, "198.51.100.7") == (peer, "http")
    [line] = caplog.messages
    assert "from 10.0.0.1. If that is your proxy, add it to WHOT_TRUSTED_PROXIES" in line


@pytest.mark.parametrize(
    ("url", "method", "headers", "lines"),
    [
        ("", "GET", [(b"x-real-ip", b"198.51.100.7")], 1),
        ("https://whot.example", "POST", [], 1),
        ("https://whot.example", "GET", [], 0),
        ("", "POST", [], 0),
    ],
)
def test_a_proxy_that_names_no_visitor_is_explained(settings, caplog, url, method, headers, lines):
    settings.WHOT_URL = url
    with_real_client(
        {"type": "http", "method": method, "client": ("127.0.0.1", 1), "headers": headers}
    )
    assert caplog.text.count("sends no X-Forwarded-For") == lines


def test_a_form_from_an_unknown_address_is_explained_once(db, caplog):
    browser = Client(enforce_csrf_checks=True)
    for origin in ("http://testserver", "https://whot.example", "https://other.example"):
        assert browser.post("/play/", headers={"Origin": origin}).status_code == 403
    [line] = caplog.messages
    assert "'https://whot.example'" in line
    assert "set WHOT_URL" in line


@pytest.mark.parametrize(
    ("peer", "forwarded", "address", "scheme"),
    [
        ("10.0.0.1", "198.51.100.7", "198.51.100.7", "https"),
        ("::ffff:10.0.0.1", "198.51.100.7", "198.51.100.7", "https"),
        ("10.0.0.1", "198.51.100.7, 10.0.0.2", "198.51.100.7", "https"),
        ("10.0.0.1", "192.0.2.1, 198.51.100.7", "198.51.100.7", "https"),
        ("10.0.0.1", "198.51.100.7:4711", "198.51.100.7", "https"),
        ("10.0.0.1", "[2001:db8::7]:4711", "2001:db8::7", "https"),
        ("127.0.0.1", "198.51.100.7", "127.0.0.1", "http"),
        ("10.0.0.1", "192.0.2.1, nonsense", "10.0.0.1", "https"),
        ("203.0.113.9", "198.51.100.7", "203.0.113.9", "http"),
    ],
)
def test_only_trusted_proxies_are_believed(settings, peer, forwarded, address, scheme):
    settings.WHOT_TRUSTED_PROXIES = [ip_network("10.0.0.0/8")]
    assert seen(peer, forwarded) == (address, scheme)
    assert seen(peer, forwarded, "websocket")[0] == address


def test_an_https_site_does_not_redirect_for_ever_behind_an_unlisted_proxy(settings):
    settings.WHOT_URL = "https://whot.example"
    assert seen("10.0.0.1", "198.51.100.7") == ("10.0.0.1", "https")
