"""Links as they arrive from a chat, with some of the message around them."""

from __future__ import annotations

import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import is_valid_path

# A link ends at any space, sign, emoji or invisible character that no address of ours has.
_LINK = re.compile(r"(/[A-Za-z0-9_/.-]{0,200})(?:[^\w/.-].*)?", re.DOTALL)
# Punctuation that can be inside one of our paths, but never at its end.
_STRAY = re.compile(r"\.+/?$|(?<=/)[._/-]+$")
# Links to replays, clubs, deals, apartments and nights. A table's is read by `codes.read_codes`.
_SHARED = re.compile(r"/(?:games|c|d|h|n)/[\w-]+", re.ASCII)


class PunctuationMiddleware:
    """Leads `/t/CODE/,` and `/t/CODE/%20` to `/t/CODE/`, and so for any page."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.status_code != 404 or request.method not in ("GET", "HEAD"):
            return response
        link = _LINK.fullmatch(request.path)
        page = link and _page_at(_STRAY.sub("", link[1]))
        return redirect(page) if page and page != request.path else response


def shared_page(typed: str) -> str | None:
    """The path of a page that people share, other than a table, whose link is in this text."""
    link = _SHARED.search(typed)
    return _page_at(link[0]) if link else None


def _page_at(path: str) -> str | None:
    return next((page for page in (path, f"{path}/") if is_valid_path(page)), None)
