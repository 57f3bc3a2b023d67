"""How many people are here. Each process lists its own in one row, and the lists are joined."""

from __future__ import annotations

import time
from collections.abc import Callable, Set
from datetime import timedelta
from hashlib import blake2s
from uuid import UUID, uuid4

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from lounge.desk.models import Headcount
from lounge.realtime import sockets
from lounge.realtime.runtime import Runtime

LAPSES_AFTER = timedelta(seconds=20)
# Somebody with no socket is here for this long after asking for a page.
VISIT_SECONDS = 60

_visited_at: dict[str, float] = {}


class VisitMiddleware:
    """Records signed-in users who request pages, so that those with no socket are counted."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        # Reading a session that the view had no need of would cost a query.
        is_visit = response.status_code < 400 and not request.path.startswith("/admin/")
        if is_visit and request.session.accessed and (user_id := request.session.get(SESSION_KEY)):
            _visited_at[user_id] = time.monotonic()
        return response


def people_here() -> int:
    fresh = Headcount.objects.filter(at__gt=timezone.now() - LAPSES_AFTER)
    return len({one for people in fresh.values_list("people", flat=True) for one in people})


class Reporter:
    """Keeps this process's row up to date. An empty list is written only once."""

    def __init__(self, runtime: Runtime) -> None:
        self._database, self._process, self._has_listed = runtime.database, uuid4(), False

    async def report(self) -> None:
        if (here := _on_this_process()) or self._has_listed:
            await self._database.run(_store, self._process, here)
            self._has_listed = bool(here)


def delete_lapsed() -> None:
    Headcount.objects.filter(at__lt=timezone.now() - LAPSES_AFTER).delete()


def _on_this_process() -> set[str]:
    """User ids, and for strangers whatever tells their browsers apart."""
    long_ago = time.monotonic() - VISIT_SECONDS
    for user_id, at in _visited_at.copy().items():
        if at < long_ago:
            del _visited_at[user_id]
    connected = (str(one.user_id or one.browser or one.address) for one in sockets.open_sockets)
    return {*_visited_at.copy(), *connected}


def _store(process: UUID, here: Set[str]) -> None:
    key = salted_hmac("whot.headcount", "", algorithm="sha256").digest()
    people = [blake2s(one.encode(), key=key, digest_size=6).hexdigest() for one in here]
    Headcount(process, people, timezone.now()).save()
