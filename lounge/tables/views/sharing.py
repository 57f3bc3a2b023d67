"""Sharing a link, and its QR code."""

from __future__ import annotations

import re

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import is_valid_path
from django.utils.encoding import escape_uri_path
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from lounge.lib import links
from lounge.lib.result_cache import ResultCache
from lounge.tables.models import Table
from lounge.tables.views.decorators import table_view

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


@require_safe
@table_view
def menu_part(request: HttpRequest, table: Table) -> HttpResponse:
    """For the menu of a page that began blank, and so came without the table's link."""
    context = {"code": table.code, "origin": links.origin_of(request)}
    return render(request, "tables/share.html", context)
