"""Error pages, and turning a view's exception into one. None of them needs the database."""

import logging
import sys
from collections.abc import Callable
from contextlib import suppress

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import REASON_BAD_ORIGIN
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django_htmx.http import reswap
from django_htmx.middleware import HtmxDetails

from accounts.suspensions import SuspendedError
from lounge.lib import locks
from lounge.lib.errors import RefusedError, TooManyError, TryAgainError
from lounge.realtime import process
from lounge.realtime.database import OUTAGES
from lounge.realtime.regions import toast
from lounge.server import colours, proxies

logger = logging.getLogger(__name__)


class RefusalMiddleware:
    """Turns a view's refusal into a response, and retries its conflicts. It goes last."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # No address of ours holds a NUL, and PostgreSQL would not even look one up.
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return bad_request(request)
        # Otherwise requests would pile up, each waiting out its own timeout.
        if process.database_unreachable():
            return try_again(request)
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not (locks.is_conflict(error) and request.resolver_match):
            return _refusal(request, error)
        view, args, kwargs = request.resolver_match
        try:
            response: HttpResponse = locks.retrying(view)(request, *args, **kwargs)
        except Exception as again:
            if refusal := _refusal(request, again):
                return refusal
            raise
        return response


def _refusal(request: HttpRequest, error: Exception) -> HttpResponse | None:
    if isinstance(error, (locks.ConflictError, *OUTAGES)):
        logger.warning("A page could not use the database: %s", error)
        return try_again(request)
    if isinstance(error, TryAgainError):
        return try_again(request)
    if isinstance(error, TooManyError):
        return too_many(request, str(error))
    if isinstance(error, SuspendedError):
        return _suspended(request, error)
    if isinstance(error, RefusedError):
        return _error_response(request, 409, str(error))
    return None


def _suspended(request: HttpRequest, error: SuspendedError) -> HttpResponse:
    response = _error_response(request, 403, str(error), "accounts/suspended.html")
    if error.until:
        # This page has no socket, so it reloads when the suspension ends.
        seconds = max(0, int((error.until - timezone.now()).total_seconds())) + 1
        response["Refresh"] = f"{seconds}; url=/"
    return response


def try_again(request: HttpRequest) -> HttpResponse:
    response = _error_response(request, 503, str(TryAgainError()))
    response["Retry-After"] = "3"
    return response


def too_many(request: HttpRequest, message: str, *, personal: bool = True) -> HttpResponse:
    response = _error_response(request, 429, message, personal=personal)
    response["Retry-After"] = "60"
    return response


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return _error_response(request, 400, _("That request could not be read"))


def forbidden(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return _error_response(request, 403, _("You cannot do that here"))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    if (origin := request.headers.get("Origin")) and reason == REASON_BAD_ORIGIN % origin:
        proxies.warn_once(proxies.OTHER_ORIGIN, origin)
    return _error_response(request, 403, _("This page has gone stale. Reload it"), "403_csrf.html")


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return _error_response(request, 404, _("That is not here any more"))


def server_error(request: HttpRequest) -> HttpResponse:
    # Middleware, such as the one that saves the session, can meet an outage too.
    if isinstance(sys.exception(), OUTAGES):
        return try_again(request)
    return _error_response(request, 500, _("Something broke on our side. Please try again"))


def _error_response(
    request: HttpRequest, status: int, message: str, template: str = "", *, personal: bool = True
) -> HttpResponse:
    # A request may be refused before it reaches the middleware that sets `request.htmx`.
    if HtmxDetails(request):
        response = reswap(HttpResponse(toast(message), status=status), "none")
    else:
        personal = personal and 400 < status < 500
        page = _page(request, template or f"{status}.html", message, personal=personal)
        response = HttpResponse(page, status=status)
    add_never_cache_headers(response)
    # The address that was refused may be a link that signs in.
    response["Referrer-Policy"] = "strict-origin"
    return response


def _page(request: HttpRequest, template: str, message: str, *, personal: bool) -> str:
    """A personal page has the visitor's name and their table's strip, if they can be read."""
    back = _retry_address(request)
    context = {"message": message, "back": back, "colours": colours.chosen(request)}
    if personal:
        try:
            with suppress(*OUTAGES):
                return render_to_string(template, context, request)
        finally:
            # Django calls error views on a spare thread, which would keep its connection for ever.
            if not connection.in_atomic_block:
                connection.close()
    return render_to_string(template, context)


def _retry_address(request: HttpRequest) -> str:
    wanted = request.get_full_path() if request.method == "GET" else request.headers.get("Referer")
    ours = url_has_allowed_host_and_scheme(wanted, request.headers.get("Host"))
    return wanted if wanted and ours else "/"
