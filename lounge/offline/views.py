"""The download's pages and files. Nothing is built until one of them is asked for."""

from collections.abc import Iterable
from io import BytesIO

from csp.decorators import csp_update
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from lounge.lib.queues import Queue
from lounge.lib.views import cache_for_a_year, impersonal
from lounge.offline.building import download, pages

# The first request to a process builds the download, which takes seconds. The others wait for it.
BUILDING = Queue(1, _("The download is being made ready. Try again in a minute."))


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


@impersonal
@require_safe
@cache_for_a_year
def file(request: HttpRequest, name: str) -> HttpResponse:
    with BUILDING.turn():
        return _send(request, name, [download.runtime(), *download.stored_pages().values()])


@impersonal
@require_safe
@cache_for_a_year
@csp_update({"script-src": ["'self'", "'unsafe-eval'"]})  # type: ignore[arg-type]
def worker(request: HttpRequest, name: str) -> HttpResponse:
    """Brython runs Python by evaluating JavaScript. A worker cannot reach the page."""
    with BUILDING.turn():
        return _send(request, name, [download.worker()])


def _send(request: HttpRequest, name: str, files: Iterable[download.File]) -> HttpResponse:
    found = next((one for one in files if one.name == name), None)
    if found is None:
        raise Http404("That file belongs to another version")
    answer = found.responder.get_response(request.method, request.META)
    with answer.file or BytesIO() as body:
        return HttpResponse(body.read(), status=answer.status, headers=dict(answer.headers))
