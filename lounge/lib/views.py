"""Helpers for views: forms, caching and cookies."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods

View = Callable[..., HttpResponse]
AnyView = TypeVar("AnyView", bound=Callable[..., object])

# For an address that changes whenever its contents do.
cache_for_a_year = cache_control(public=True, max_age=365 * 24 * 60 * 60, immutable=True)


def form_page(view: View) -> View:
    """A page that shows and takes a form. It is never cached, since phones are shared."""
    return never_cache(require_http_methods(["GET", "HEAD", "POST"])(view))


def impersonal(view: AnyView) -> AnyView:
    """A view that never reads the account, so its language is the browser's cookie's."""
    view.is_impersonal = True  # type: ignore[attr-defined]
    return view


def set_cookie(
    response: HttpResponse, name: str, value: str, lasts: timedelta | int, **options: Any
) -> None:
    """It is kept to HTTPS and to this site, as the session's is."""
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, lasts, secure=secure, samesite="Lax", **options)


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def next_page(request: HttpRequest) -> str:
    """Where the visitor was going, if that is on this site."""
    wanted = request.POST.get("next") or request.GET.get("next", "")
    here = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
    return wanted if here and wanted.isprintable() else "/"
