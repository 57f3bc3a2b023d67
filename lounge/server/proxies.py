"""The visitor's real address. Forwarded headers count only when a trusted proxy sends them."""

import logging
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path
from typing import Any

from django.conf import settings

logger = logging.getLogger(__name__)

Application = Callable[[dict[str, Any], Any, Any], Awaitable[None]]

UNTRUSTED_PROXY = (
    "Ignoring forwarded headers from %s. If that is your proxy, add it to WHOT_TRUSTED_PROXIES. "
    "Until then, all its visitors share one address and its limits."
)
NO_ADDRESS = (
    "The proxy at %s sends no X-Forwarded-For header. "
    "Until it does, all its visitors share one address and its limits."
)
OTHER_ORIGIN = (
    "Refused a form from %.100r, which is not this lounge's address. "
    "If visitors reach the lounge there, set WHOT_URL to it."
)

_FORWARDED = {b"x-forwarded-for", b"x-forwarded-proto", b"x-real-ip", b"forwarded"}
_WITH_PORT = re.compile(r"([\d.]+):\d+|\[(.+)\](?::\d+)?")
_warned: set[str] = set()


def with_real_client(scope: dict[str, Any]) -> dict[str, Any]:
    """The scope of a page or a socket, with the visitor's own address and scheme."""
    # `serve` speaks no TLS, so at an https address something in front of it does.
    secure = settings.WHOT_URL.startswith("https:")
    client = _parse_address((scope.get("client") or [""])[0])
    forwarded = any(name in _FORWARDED for name, _ in scope["headers"])
    if _is_trusted(client):
        hops = _header_values(scope, b"x-forwarded-for")
        # A monitor calls a process directly, but it posts nothing.
        if not hops and (forwarded or (secure and scope.get("method") == "POST")):
            warn_once(NO_ADDRESS, client)
        # Each proxy adds its caller on the right. Anything further left is the visitor's own claim.
        for hop in map(_parse_address, reversed(hops)):
            if hop is None or not _is_trusted(client):
                break
            client = hop
        if schemes := _header_values(scope, b"x-forwarded-proto"):
            secure = schemes[-1].lower() in ("https", "wss")
    elif forwarded:
        warn_once(UNTRUSTED_PROXY, client)
    scheme = ("http" if scope["type"] == "http" else "ws") + ("s" if secure else "")
    # Daphne takes the root path from a header that anyone can send.
    return scope | {"client": (str(client or ""), 0), "scheme": scheme, "root_path": ""}


def warn_once(advice: str, subject: object) -> None:
    """Once in a process, whatever the subject: any visitor can send the headers that cause it."""
    if advice not in _warned:
        _warned.add(advice)
        logger.warning(advice, subject)
        # Any other site's page can cause that one, with words of its own choosing.
        if advice != OTHER_ORIGIN:
            with suppress(OSError), _mistakes_file().open("a") as file:
                print(advice % subject, file=file)


def mistakes_seen() -> list[str]:
    """Since the lounge last started. They are in a file, for `check --deploy` to find."""
    file = _mistakes_file()
    return sorted(set(file.read_text().splitlines())) if file.exists() else []


def forget_mistakes() -> None:
    _mistakes_file().unlink(missing_ok=True)


def _mistakes_file() -> Path:
    return Path(settings.WHOT_DATA_DIR, "proxy-mistakes")


def _header_values(scope: dict[str, Any], header: bytes) -> list[str]:
    lines = [value.decode("latin-1") for name, value in scope["headers"] if name == header]
    return [part.strip() for line in lines for part in line.split(",")]


def _parse_address(text: str) -> IPv4Address | IPv6Address | None:
    if found := _WITH_PORT.fullmatch(text):
        text = found[1] or found[2]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_trusted(address: IPv4Address | IPv6Address | None) -> bool:
    return address is not None and any(address in net for net in settings.WHOT_TRUSTED_PROXIES)
