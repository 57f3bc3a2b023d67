import re
from socket import AF_INET, AF_INET6
from types import SimpleNamespace

import psutil
import pytest
import segno

from lounge.server.addresses import own_addresses, welcome

LAPTOP = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.0.0.9", "wlan0": "192.168.43.7"}


def plug_in(monkeypatch, interfaces):
    """A machine with these interfaces, of which eth0 has no cable."""
    six = SimpleNamespace(family=AF_INET6, address="fe80::1")
    entries = {
        name: [six, SimpleNamespace(family=AF_INET, address=address)]
        for name, address in interfaces.items()
    }
    stats = {name: SimpleNamespace(isup=name != "eth0") for name in interfaces}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)


def test_it_lists_the_addresses_and_draws_the_likeliest(monkeypatch):
    plug_in(monkeypatch, LAPTOP)
    assert own_addresses() == ["192.168.43.7", "172.17.0.1"]
    printed = welcome("0.0.0.0", 8000)
    assert "  http://192.168.43.7:8000/\n  http://172.17.0.1:8000/\n" in printed
    rows = re.findall(r"m([ ▀▄█]+)\x1b", printed)
    dark = [[int(cell not in lit) for cell in row] for row in rows for lit in ("▀█", "▄█")]
    wanted = [list(row) for row in segno.make_qr("http://192.168.43.7:8000/").matrix_iter(border=2)]
    assert dark[: len(wanted)] == wanted


def test_a_terminal_without_unicode_gets_a_code_too():
    printed = welcome("192.168.43.7", 8000, "cp1252")
    assert printed.isascii()
    assert "\x1b[7m" in printed


def test_a_machine_on_no_network_is_told_so(monkeypatch):
    plug_in(monkeypatch, {"lo": "127.0.0.1"})
    assert "on no network" in welcome("0.0.0.0", 8000)


@pytest.mark.parametrize(
    ("host", "shown"), [("127.0.0.1", "127.0.0.1"), ("::1", "[::1]"), ("::", "[::]")]
)
def test_out_of_a_phones_reach_it_says_what_to_run(host, shown):
    first, second = welcome(host, 80).splitlines()
    assert first == f"Whot Lounge is open at http://{shown}:80/"
    assert "--host 0.0.0.0" in second


def test_a_public_site_needs_no_directions(settings):
    settings.WHOT_URL = "https://whot.example"
    assert welcome("0.0.0.0", 80) == "Whot Lounge is open at http://0.0.0.0:80/"
