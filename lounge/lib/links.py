"""Links to pass on to other people."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest


def origin_of(request: HttpRequest) -> str:
    return settings.WHOT_URL or f"{request.scheme}://{request.get_host()}"


def is_local(url: str) -> bool:
    """Whether, on any other device, this link would lead to that device."""
    try:
        host = urlsplit(url).hostname or ""
        if host.rstrip(".").rpartition(".")[2] == "localhost":
            return True
        address = ip_address(host)
    except ValueError:
        return False
    return address.is_loopback or address.is_unspecified


def qr_code(link: str) -> str:
    """As SVG, which can stand alone or in a page."""
    drawing = segno.make_qr(link, error="m").svg_inline(dark="#10143a", light="#fff", omitsize=True)
    return drawing.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
