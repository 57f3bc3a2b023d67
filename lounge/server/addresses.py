"""What `serve` prints so that the phones on one Wi-Fi can find this machine."""

import socket
from io import StringIO
from ipaddress import IPv4Address

import psutil
import segno
from django.conf import settings

from lounge.lib.links import is_local

EVERYWHERE = "0.0.0.0"
# Containers, virtual machines and tunnels: a phone in the same room is not on these.
VIRTUAL_INTERFACES = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vbox",
    "vmnet",
    "tun",
    "utun",
    "wg",
    "tailscale",
)


def welcome(host: str, port: int, encoding: str = "utf-8") -> str:
    """Where the lounge is open, and how other devices get in."""
    lines = [f"Whot Lounge is open at {_url(host, port)}"]
    if settings.WHOT_URL:
        return lines[0]
    if host == "::":
        return f"{lines[0]}\nThat is IPv6 only. For your Wi-Fi, use --host 0.0.0.0"
    if host != EVERYWHERE and is_local(_url(host, port)):
        return f"{lines[0]}\nOnly this machine can reach it. For your Wi-Fi, add --host 0.0.0.0"
    urls = [_url(name, port) for name in (own_addresses() if host == EVERYWHERE else [host])]
    if not urls:
        return f"{lines[0]}\nThis machine is on no network. Join a Wi-Fi or hotspot, and restart."
    lines += ["On the same Wi-Fi, open:", *(f"  {url}" for url in urls)]
    return "\n".join([*lines, f"or scan this for {urls[0]}", _qr_code(urls[0], encoding)])


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest first. Finding them sends nothing."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name, IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    found.sort(key=lambda one: _sort_key(*one))
    return list(dict.fromkeys(str(address) for _, address in found if not address.is_loopback))


def _sort_key(interface: str, address: IPv4Address) -> tuple[bool, ...]:
    return (
        interface.lower().startswith(VIRTUAL_INTERFACES),
        address.is_link_local,
        not address.is_private,
    )


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _qr_code(url: str, encoding: str) -> str:
    drawing = StringIO()
    has_blocks = encoding.lower().startswith("utf")
    segno.make_qr(url).terminal(drawing, border=2, compact=has_blocks)
    rows = drawing.getvalue().splitlines()
    # White on black, whatever the terminal's own colours: some cameras cannot read a negative.
    return "\n".join(f"\x1b[97;40m{row}\x1b[0m" if has_blocks else row for row in rows)
