"""The table's page with no table in it. A browser keeps it, and a table's socket fills it in."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_cookie

from accounts import notices
from lounge.realtime import versions
from lounge.realtime.regions import Screen

# Long enough for a night. An upgrade or a new brand changes its address.
KEPT_SECONDS = 6 * 60 * 60
SHEET_IDS = {
    "shapes": "shapes",
    "speed": "speed",
    "rules": "rules-in-force",
    "exits": "exits",
    "forfeit": "forfeit",
}


@require_safe
@cache_control(private=True, max_age=KEPT_SECONDS)
@vary_on_cookie
def page(request: HttpRequest) -> HttpResponse:
    sheets = {name: format_html('<div id="{}"></div>', one) for name, one in SHEET_IDS.items()}
    context = {
        "blank": True,
        "screen": Screen({}, "tables/blank_layout.html", sheets=sheets),
        "version": versions.current(),
        "no_notice": notices.region_of(None),
    }
    return render(request, "tables/blank.html", context)
