"""What the pages that deal a game have in common."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.guests import ensure_user
from accounts.models import User
from lounge.lib.idempotency import idempotent
from lounge.tables.views.decorators import View, takes_a_seat
from lounge.tables.views.opening import NEW_TABLES


def page_that_deals(deal: View) -> Callable[[View], View]:
    """A GET shows the page, and a POST to the same address deals."""

    def decorate(page: View) -> View:
        @idempotent
        @never_cache
        @require_http_methods(["GET", "HEAD", "POST"])
        @wraps(page)
        def view(request: HttpRequest, **arguments: Any) -> HttpResponse:
            return (takes_a_seat(deal) if request.method == "POST" else page)(request, **arguments)

        return view

    return decorate


def player_for(request: HttpRequest) -> User:
    """Who is about to be given a table. A stranger becomes a guest."""
    user = ensure_user(request)
    NEW_TABLES.check(user.pk)
    return user
