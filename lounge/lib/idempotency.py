"""A form that is sent twice acts once.

On a slow network people tap again, and the browser discards the first response with its cookies.
The second request waits for the first, and is given the same response.
"""

import time
from collections.abc import Callable, Mapping
from http.cookies import SimpleCookie
from typing import Any, NamedTuple, TypeVar

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from lounge.lib.queues import before_long_wait

View = TypeVar("View", bound=Callable[..., HttpResponse])

REMEMBERED_SECONDS = 120
# The longest that a second request waits, in case the process with the first has died.
LOCK_SECONDS = 60
POLL_SECONDS = 0.05


class LastForm(NamedTuple):
    """The last form that a browser sent and, once there is one, its answer."""

    digest: str
    session_key: str
    """The session that the form was sent with."""
    location: str = ""
    cookies: SimpleCookie | None = None

    def cookie_is_missing_from(self, cookies: Mapping[str, str]) -> bool:
        """Whether the answer has, or may yet have, a new session that these cookies lack."""
        name = settings.SESSION_COOKIE_NAME
        if cookies.get(name, "") != self.session_key:
            return False
        if self.cookies is None:
            return True
        return name in self.cookies and self.cookies[name].value != self.session_key


def idempotent(view: View) -> View:
    """Mark a view that handles a duplicate request itself, so that the middleware skips it."""
    view.idempotent = True  # type: ignore[attr-defined]
    return view


def browser_id(cookies: Mapping[str, str]) -> str:
    """An id for a browser that signing in and out does not change, or "" on a first visit."""
    return _digest("browser", cookies) if cookies.get(settings.CSRF_COOKIE_NAME) else ""


def page_token(request: HttpRequest) -> str:
    """What tells the page that sent a form from any other, or "" for a script's bare cookie."""
    token = request.POST.get("csrfmiddlewaretoken", "")
    return token if len(token) == CSRF_TOKEN_LENGTH else ""


def awaits_session(cookies: Mapping[str, str]) -> bool:
    """Whether another tab of this browser is about to be given a new session cookie."""
    last = _last_form(cookies)
    return last is not None and last.cookie_is_missing_from(cookies)


class IdempotencyMiddleware(MiddlewareMixin):
    """Goes before the middleware that sets cookies, so that it sees them all."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = response.cookies.get(settings.SESSION_COOKIE_NAME)
        if form := getattr(request, "last_form", None):
            _remember(request, form, response)
        elif earlier := getattr(request, "duplicate_of", None):
            response.cookies.update(earlier.cookies)
        elif session and not session.value and awaits_session(request.COOKIES):
            # Django clears a cookie whose session has gone, which would clear the new one instead.
            del response.cookies[session.key]
        return response

    def process_view(self, request: Any, view: Any, *arguments: object) -> HttpResponse | None:
        if request.method != "POST" or request.htmx or getattr(view, "idempotent", False):
            return None
        if not (browser := browser_id(request.COOKIES)):
            return None
        form = repr((request.get_full_path(), sorted(request.POST.lists())))
        digest = _digest(form, request.COOKIES)
        while not cache.add(f"form-lock:{digest}", True, LOCK_SECONDS):
            before_long_wait()
            time.sleep(POLL_SECONDS)
        last = _last_form(request.COOKIES)
        if last and last.location and last.digest == digest and _is_duplicate(request, last):
            cache.delete(f"form-lock:{digest}")
            request.duplicate_of = last
            return HttpResponseRedirect(last.location)
        request.last_form = LastForm(digest, request.COOKIES.get(settings.SESSION_COOKIE_NAME, ""))
        cache.set(f"last-form:{browser}", request.last_form, REMEMBERED_SECONDS)
        return None


def _is_duplicate(request: HttpRequest, last: LastForm) -> bool:
    return bool(page_token(request)) or last.cookie_is_missing_from(request.COOKIES)


def _remember(request: HttpRequest, form: LastForm, response: HttpResponse) -> None:
    """Only a redirect is stored. Any other response was a refusal, so a duplicate runs again."""
    key = f"last-form:{browser_id(request.COOKIES)}"
    if isinstance(response, HttpResponseRedirect):
        answered = form._replace(location=response.url, cookies=response.cookies)
        cache.set(key, answered, REMEMBERED_SECONDS)
    else:
        cache.delete(key)
    cache.delete(f"form-lock:{form.digest}")


def _last_form(cookies: Mapping[str, str]) -> LastForm | None:
    last: LastForm | None = cache.get(f"last-form:{browser_id(cookies)}")
    return last


def _digest(text: str, cookies: Mapping[str, str]) -> str:
    """Keyed by the browser's own secret, which is never stored and outlasts the site's key."""
    secret = cookies[settings.CSRF_COOKIE_NAME]
    return salted_hmac("whot.repeats", text, secret, algorithm="sha256").hexdigest()[:32]
