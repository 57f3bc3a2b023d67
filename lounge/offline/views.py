"""The download's pages and files. Nothing is built until one of them is asked for."""

from __future__ import annotations

from collections.abc import Iterable

from csp.decorators import csp_update
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.cache import patch_vary_headers
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from accounts.queues import Queue
from lounge.offline.building import download, pages

# A process's first answer takes seconds, which a crowd should not spend many times over.
BUILDING = Queue(1, "The download is being made ready. Try again in a minute.")

for_good = cache_control(public=True, max_age=365 * 24 * 60 * 60, immutable=True)


@require_safe
@never_cache
def play(request: HttpRequest) -> HttpResponse:
    return HttpResponse(pages.chooser())


@require_safe
@never_cache
def table(request: HttpRequest) -> HttpResponse:
    with BUILDING.turn():
        return HttpResponse(pages.table(download.worker().address))


@require_safe
@never_cache
def listing(request: HttpRequest) -> HttpResponse:
    with BUILDING.turn():
        return JsonResponse(download.listing())


@require_safe
@for_good
def file(request: HttpRequest, name: str) -> HttpResponse:
    with BUILDING.turn():
        return _send(request, name, [download.runtime(), *download.stored_pages().values()])


@require_safe
@for_good
@csp_update({"script-src": ["'self'", "'unsafe-eval'"]})  # type: ignore[arg-type]
def worker(request: HttpRequest, name: str) -> HttpResponse:
    """Brython runs Python by evaluating JavaScript. A worker has no page to harm by that."""
    with BUILDING.turn():
        return _send(request, name, [download.worker()])


def _send(request: HttpRequest, name: str, files: Iterable[download.File]) -> HttpResponse:
    found = next((one for one in files if one.name == name), None)
    if found is None:
        raise Http404("That file belongs to another version")
    accepted = request.headers.get("Accept-Encoding", "")
    if "br" in accepted:
        body, headers = found.as_brotli, {"Content-Encoding": "br"}
    elif "gzip" in accepted:
        body, headers = found.as_gzip, {"Content-Encoding": "gzip"}
    else:
        body, headers = found.body, {}
    response = HttpResponse(body, found.type, headers=headers)
    patch_vary_headers(response, ["Accept-Encoding"])
    return response
