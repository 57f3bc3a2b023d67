"""Links as they arrive from a chat, with the punctuation of the sentence around them."""

from __future__ import annotations

import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import is_valid_path

_PUNCTUATED = re.compile(r"(/[\w/.-]*?)(?:\.*[,;:!)\]}>'\"’”…*].*|\.+/?)", re.ASCII)
# Replays and apartments. A table's link is read as its code.
_SHARED = re.compile(r"/(?:games|h|n)/[\w-]+", re.ASCII)


class PunctuationMiddleware:
    """Leads `/t/CODE/,` to `/t/CODE/`, and so for any page."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.status_code != 404 or request.method not in ("GET", "HEAD"):
            return response
        punctuated = _PUNCTUATED.fullmatch(request.path[:200])
        page = punctuated and _page_at(punctuated[1])
        return redirect(page) if page else response


def shared_page(typed: str) -> str | None:
    """The path of a replay or an apartment whose link is somewhere in this text."""
    link = _SHARED.search(typed)
    return _page_at(link[0]) if link else None


def _page_at(path: str) -> str | None:
    return next((page for page in (path, f"{path}/") if is_valid_path(page)), None)
