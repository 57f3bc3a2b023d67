"""Reloading a page that the server would now build differently, as it would after an upgrade.

A page is given its version, and hands it back with each socket and poll.
"""

from functools import cache
from hashlib import blake2s
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from lounge.lib.views import impersonal
from lounge.realtime.regions import Screen, digest

# live.js knows this frame by its id. Any other script hands it to htmx, which asks `reload`.
RELOAD = (
    '<div id="reload" hx-swap-oob="beforeend:body">'
    '<i hx-get="/reload/" hx-trigger="load"></i></div>'
)
OUTDATED = Screen({"reload": RELOAD}, context={"outdated": True})


def current(variant: str = "") -> str:
    """It changes with any template, script or style, with a `LivePage.variant`, and by language."""
    return f"{digest(_sources() + variant)}.{get_language()}"


def language_of(version: str) -> str:
    """The language of the page that has this version, if that is still offered."""
    language = version.partition(".")[2]
    return language if language in dict(settings.LANGUAGES) else ""


@impersonal
@require_safe
@never_cache
def reload(request: HttpRequest) -> HttpResponse:
    return HttpResponseClientRefresh()


@cache
def _sources() -> str:
    templates = settings.TEMPLATES[0]["DIRS"]
    assert isinstance(templates, list)
    folders = map(Path, [*templates, *settings.STATICFILES_DIRS])
    files = sorted(path for folder in folders for path in folder.rglob("*") if path.is_file())
    return blake2s(b"".join(path.read_bytes() for path in files)).hexdigest()
