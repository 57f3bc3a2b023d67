"""Updates for a page that the server does not remember: one that polls, or has just loaded.

The page is given a digest of every part of its screen, and hands those back to whichever process
it reaches next.
"""

from __future__ import annotations

import re
from base64 import urlsafe_b64encode
from hashlib import blake2s

from django.http import HttpRequest, HttpResponse

from lounge.tables.screens.screen import Screen, changes

SEEN = "X-Seen"

# The page counts down by itself, so time passing is no news.
_TIME_LEFT = re.compile(r' data-left="[^"]*"')


def answer(request: HttpRequest, screen: Screen) -> HttpResponse:
    """The parts of the screen that a polling page has not seen."""
    html = _unseen(request.headers.get(SEEN, ""), screen)
    return HttpResponse(html, headers={SEEN: digests(screen)})


def first_frame(seen: str, screen: Screen) -> str:
    """What a new socket needs. The clock always goes: the page may have been slow to load."""
    return _unseen(seen, screen, always=screen.regions.get("step", "")) or " "


def digests(screen: Screen) -> str:
    return ".".join(map(_digest, [repr((screen.layout, screen.setting)), *_parts(screen)]))


def _unseen(seen: str, screen: Screen, always: str = "") -> str:
    before, now = seen.split("."), digests(screen).split(".") if seen else []
    if len(before) != len(now) or before[0] != now[0]:
        return changes(None, screen)
    compared = zip(_parts(screen), before[1:], now[1:], strict=True)
    return "".join(part for part, old, new in compared if old != new or part == always)


def _parts(screen: Screen) -> list[str]:
    return [*screen.regions.values(), *screen.sheets.values()]


def _digest(html: str) -> str:
    digest = blake2s(_TIME_LEFT.sub("", html).encode(), digest_size=3).digest()
    return urlsafe_b64encode(digest).decode()
