"""What the pages that deal a game have in common."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse

from accounts.guests import ensure_user
from accounts.models import User
from lounge.lib.idempotency import idempotent
from lounge.lib.views import View, form_page
from lounge.tables.views.decorators import takes_a_seat
from lounge.tables.views.opening import NEW_TABLES


def page_that_deals(deal: View) -> Callable[[View], View]:
    """A GET shows the page, and a POST to the same address deals."""

    def decorate(page: View) -> View:
        @idempotent
        @form_page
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
