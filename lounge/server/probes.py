"""`/healthz` and `/metrics`, which report on one process."""

from collections.abc import Callable

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from redis import RedisError

from lounge.lib import redis_cache
from lounge.realtime import process
from lounge.realtime.database import OUTAGES


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    parts = {"database": _database(), "redis": _redis()}
    return JsonResponse(parts, status=503 if "down" in parts.values() else 200)


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    token, given = settings.WHOT_METRICS_TOKEN, request.headers.get("Authorization", "")
    if not (token and constant_time_compare(given, f"Bearer {token}")):
        refusal = "Metrics need the WHOT_METRICS_TOKEN as a bearer token.\n"
        return HttpResponse(refusal, status=403, content_type="text/plain")
    return HttpResponse(generate_latest(), content_type=CONTENT_TYPE_LATEST)


PROBES = {"/healthz": health, "/metrics": metrics}


class ProbeMiddleware:
    """Goes first: a monitor calls a process by its own address, over plain HTTP."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if probe := PROBES.get(request.path):
            return probe(request)
        response = self.get_response(request)
        if response.status_code == 503 and process.running:
            # Where no game is being played, a failed page is the first sign of a full disk.
            process.running.database.doubt()
        return response


def _database() -> str:
    if process.database_unreachable():
        return "down"
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except OUTAGES:
        return "down"
    return "ok"


def _redis() -> str:
    if not settings.REDIS_URL:
        return "unused"
    try:
        redis_cache.ping()
    except RedisError:
        return "down"
    return "down" if process.running and process.running.bus.lost else "ok"
