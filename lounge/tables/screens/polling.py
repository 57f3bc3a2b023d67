"""Updates for a page that polls, because it cannot keep a socket open.

Any process may get the next poll, so none remembers what the page has. Each answer carries a
digest of every part of the screen, and the page hands those back.
"""

from __future__ import annotations

import re
from hashlib import blake2s

from django.http import HttpRequest, HttpResponse

from lounge.tables.screens.screen import Screen, changes

SEEN = "X-Seen"

# The page counts down by itself, so time passing is no news.
_TIME_LEFT = re.compile(r' data-left="[^"]*"')


def answer(request: HttpRequest, screen: Screen) -> HttpResponse:
    """The parts of the screen that this page has not seen."""
    parts = [*screen.regions.values(), *screen.sheets.values()]
    stage, digests = _digest(repr((screen.layout, screen.setting))), list(map(_digest, parts))
    seen_stage, *seen = request.headers.get(SEEN, "").split(".")
    if seen_stage == stage and len(seen) == len(digests):
        compared = zip(parts, seen, digests, strict=True)
        html = "".join(part for part, before, now in compared if before != now)
    else:
        html = changes(None, screen)
    return HttpResponse(html, headers={SEEN: ".".join([stage, *digests])})


def _digest(html: str) -> str:
    return blake2s(_TIME_LEFT.sub("", html).encode(), digest_size=4).hexdigest()
