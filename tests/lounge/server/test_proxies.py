from ipaddress import ip_network

import pytest

from lounge.server.proxies import as_sent


def seen(peer, forwarded, kind="http"):
    headers = [(b"x-forwarded-for", forwarded.encode()), (b"x-forwarded-proto", b"https")]
    scope = as_sent({"type": kind, "client": (peer, 1), "headers": headers})
    return scope["client"][0], scope["scheme"]


def test_forwarded_headers_mean_nothing_by_default():
    assert seen("127.0.0.1", "198.51.100.7") == ("127.0.0.1", "http")
    assert seen("127.0.0.1", "198.51.100.7", "websocket") == ("127.0.0.1", "ws")


@pytest.mark.parametrize(
    ("peer", "forwarded", "address", "scheme"),
    [
        ("10.0.0.1", "198.51.100.7", "198.51.100.7", "https"),
        ("::ffff:10.0.0.1", "198.51.100.7", "198.51.100.7", "https"),
        ("10.0.0.1", "198.51.100.7, 10.0.0.2", "198.51.100.7", "https"),
        ("10.0.0.1", "192.0.2.1, 198.51.100.7", "198.51.100.7", "https"),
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
