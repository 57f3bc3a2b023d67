"""Installing the site to the home screen: its manifest, service worker and offline page."""

import json
import re
from hashlib import sha256

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe
from rjsmin import jsmin

from lounge.lib.brand.models import Brand
from lounge.lib.views import impersonal
from lounge.server.colours import colour

# These addresses cannot carry a hash, and a browser would otherwise ask for them on every page.
DAY = 24 * 60 * 60


@impersonal
@require_safe
@cache_control(public=True, max_age=30 * DAY)
def manifest(request: HttpRequest) -> HttpResponse:
    brand = Brand.current
    small = (brand.icon, "image/webp") if brand.logo_digest else (brand.small_icon, "image/png")
    icons = [
        {"src": address, "sizes": f"{size}x{size}", "type": kind, "purpose": "any maskable"}
        for size, address, kind in [(192, *small), (512, brand.large_icon, "image/png")]
    ]
    app = {
        "id": "/",
        "name": brand.name,
        "short_name": brand.own_name or "Whot",
        "description": brand.welcome or _("Play Whot, the Nigerian card game"),
        "start_url": "/",
        "display": "standalone",
        "background_color": colour("page"),
        "theme_color": colour("page"),
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@impersonal
@require_safe
@cache_control(private=True, max_age=DAY)
@conditional_page
def worker(request: HttpRequest) -> HttpResponse:
    page = _offline_page()
    files = re.findall(r'(?:"stylesheet" href|"icon" href|src)="([^"]+)"', page)
    context = {
        # A browser installs the worker again whenever its text changes.
        "version": sha256(page.encode()).hexdigest()[:12],
        # A cache refuses a list that names a file twice, as the tab and the header name a logo.
        "kept": json.dumps([reverse("offline"), *dict.fromkeys(files)]),
        "debug": settings.DEBUG,
    }
    script = jsmin(render_to_string("config/worker.js", context))
    return HttpResponse(script, content_type="text/javascript")


@impersonal
@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_offline_page())


def _offline_page() -> str:
    """It stays on the phone, so it is rendered without the request: nobody's name is in it."""
    return render_to_string("config/offline.html")


urlpatterns = [
    path("manifest.webmanifest", manifest, name="manifest"),
    path("sw.js", worker, name="worker"),
    path("offline/", offline, name="offline"),
]
