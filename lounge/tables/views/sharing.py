"""QR codes for sharing links."""

from __future__ import annotations

import re

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import is_valid_path
from django.utils.encoding import escape_uri_path
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from lounge.lib import links
from lounge.lib.result_cache import ResultCache

# Longer than any link that is shared. A code's cost grows with its length.
LONGEST_PATH = 40
MOVE_OF_A_REPLAY = re.compile(r"seat=[0-9]&move=[0-9]{1,6}")
QR_CODES = ResultCache[str]("QR codes", a_minute=30, max_size=1_000_000)


@require_safe
@cache_control(private=True, max_age=7 * 24 * 60 * 60)
def qr_code(request: HttpRequest, path: str) -> HttpResponse:
    """The QR code for one of our paths. It makes no query, so it reveals no table's existence."""
    wanted = escape_uri_path(f"/{path}")
    if len(wanted) > LONGEST_PATH or not is_valid_path(f"/{path}"):
        raise Http404
    query = request.GET.urlencode()
    link = (
        links.origin_of(request)
        + wanted
        + (f"?{query}" if MOVE_OF_A_REPLAY.fullmatch(query) else "")
    )
    svg = QR_CODES.get(request, link, lambda: links.qr_code(link))
    return HttpResponse(svg, content_type="image/svg+xml")
