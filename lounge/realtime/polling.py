"""Answering a page that has no socket, and asks every couple of seconds instead."""

from collections.abc import Sequence
from itertools import chain, repeat
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

from lounge.realtime import regions, site_wide, versions
from lounge.realtime.regions import Screen

SEEN = "X-Seen"
VERSION = "X-Version"


class Extra(NamedTuple):
    """Something that a socket is sent apart from its screen, such as a notice."""

    html: str
    version: str = ""
    """Tells apart two with the same HTML."""

    @property
    def digest(self) -> str:
        return regions.digest(self.html + self.version)


def answer(
    request: HttpRequest, screen: Screen, extras: Sequence[Extra] = (), variant: str = ""
) -> HttpResponse:
    """The parts of the screen, and the extras, that the page has not seen."""
    if SEEN in request.headers and request.headers.get(VERSION) != versions.current(variant):
        screen, extras = versions.OUTDATED, ()
    elif everywhere := site_wide.regions_for(request.COOKIES):
        extras = [*extras, Extra(everywhere)]
    seen, *extras_seen = request.headers.get(SEEN, "").split("~")
    compared = zip(extras, chain(extras_seen, repeat("")), strict=False)
    news = [extra.html for extra, had in compared if had != extra.digest]
    html = "".join([regions.unseen(seen, screen), *news])
    response = HttpResponse(html, headers={SEEN: digests(screen, extras)})
    # It has its page's address, and Back must not show it in the page's place.
    add_never_cache_headers(response)
    return response


def digests(screen: Screen, extras: Sequence[Extra] = ()) -> str:
    return "~".join([regions.digests(screen), *(extra.digest for extra in extras)])
