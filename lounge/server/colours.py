"""Light or dark: a visitor's choice, and the colours for places that cannot use a CSS variable."""

import re
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from lounge.lib.views import next_page, set_cookie

SCHEMES = ("light", "dark")
# static/js/colours.js keeps the same cookie.
COOKIE = "colours"
YEAR = 365 * 24 * 60 * 60


@cache
def colour(name: str, scheme: str = "dark") -> str:
    """The value of `--name` in colours.css."""
    css = Path(str(finders.find("css/colours.css"))).read_text("utf-8")
    declared: dict[str, str] = dict(re.findall(rf"--([\w-]+): (?:.*--{scheme}, )?(#\w+)", css))
    return declared[name]


def chosen(request: HttpRequest | None) -> str:
    """Empty for someone who follows their phone's setting."""
    wanted = request.COOKIES.get(COOKIE, "") if request else ""
    return wanted if wanted in SCHEMES else ""


@never_cache
@require_safe
def choose(request: HttpRequest) -> HttpResponse:
    """A GET, since it only sets a cookie, and an error page can hold no CSRF token."""
    response = HttpResponseRedirect(next_page(request))
    if (wanted := request.GET.get("to")) in SCHEMES:
        set_cookie(response, COOKIE, wanted, YEAR)
    else:
        response.delete_cookie(COOKIE)
    return response
