"""Who is really calling. Forwarded headers count only when they come from a trusted proxy."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

from django.conf import settings

Application = Callable[[dict[str, Any], Any, Any], Awaitable[None]]


def behind_proxies(application: Application) -> Application:
    """Give pages and sockets alike the visitor's own address and scheme."""

    async def corrected(scope: dict[str, Any], receive: Any, send: Any) -> None:
        await application(as_sent(scope), receive, send)

    return corrected


def as_sent(scope: dict[str, Any]) -> dict[str, Any]:
    # `serve` speaks no TLS, so at an https address something in front of it does.
    secure = settings.WHOT_URL.startswith("https:")
    client = _read((scope.get("client") or [""])[0])
    if _is_trusted(client):
        # Each proxy adds its caller on the right. Anything further left is the visitor's own claim.
        for hop in map(_read, reversed(_listed(scope, b"x-forwarded-for"))):
            if hop is None or not _is_trusted(client):
                break
            client = hop
        if schemes := _listed(scope, b"x-forwarded-proto"):
            secure = schemes[-1] == "https"
    scheme = ("http" if scope["type"] == "http" else "ws") + ("s" if secure else "")
    # Daphne takes the root path from a header that anyone can send.
    return scope | {"client": (str(client or ""), 0), "scheme": scheme, "root_path": ""}


def _listed(scope: dict[str, Any], header: bytes) -> list[str]:
    lines = [value.decode("latin-1") for name, value in scope["headers"] if name == header]
    return [part.strip() for line in lines for part in line.split(",")]


def _read(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_trusted(address: IPv4Address | IPv6Address | None) -> bool:
    return address is not None and any(address in net for net in settings.WHOT_TRUSTED_PROXIES)
