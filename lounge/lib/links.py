"""Links to pass on to other people."""

from ipaddress import ip_address
from urllib.parse import urlsplit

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
