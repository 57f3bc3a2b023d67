"""Which language a person reads: their account's choice, else this browser's, else its setting."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import translation

from accounts.models import User
from lounge.lib.views import View, set_cookie


def in_language_of(user: User) -> translation.override:
    """For mail, alerts and anything else that is worded outside this person's own request."""
    return translation.override(_read_by(user))


def preview_in_language_of(request: HttpRequest, maker_ids: Iterable[int | None]) -> None:
    """A chat app that fetches a link's preview names no language, so it gets the link's maker's."""
    is_browser = request.headers.get("Accept-Language", "").strip("* ") or request.COOKIES
    if not is_browser and (maker := User.objects.filter(pk__in=maker_ids).first()):
        translation.activate(_read_by(maker))


def chosen_by(user: User | None) -> str:
    """Empty if they have not chosen, or their language is no longer offered."""
    return _shipped(user.language) if user else ""


def keep_in_browser(response: HttpResponse, language: str) -> None:
    set_cookie(response, settings.LANGUAGE_COOKIE_NAME, language, settings.SESSION_COOKIE_AGE)


class AccountLanguageMiddleware:
    """Django's LocaleMiddleware has read the browser's language. The account's comes before it."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if request.session.accessed and response.status_code < 500:
            # The answer stands if the database has just gone.
            with suppress(DatabaseError):
                if SESSION_KEY in request.session and isinstance(request.user, User):
                    _keep_in_step(request, request.user, response)
        return response

    def process_view(self, request: HttpRequest, view: View, *arguments: Any) -> None:
        if request.path.startswith("/admin/"):
            translation.activate(settings.LANGUAGE_CODE)
        elif not hasattr(view, "is_impersonal"):
            # In an outage the browser's language will do, and the view may need no database.
            with suppress(DatabaseError):
                if isinstance(request.user, User) and (chosen := chosen_by(request.user)):
                    translation.activate(chosen)


def _keep_in_step(request: HttpRequest, user: User, response: HttpResponse) -> None:
    in_browser = _shipped(request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, ""))
    if chosen := chosen_by(user):
        if chosen != in_browser:
            keep_in_browser(response, chosen)
    elif request.method == "POST" and in_browser:
        User.objects.filter(pk=user.pk).update(language=in_browser)
    elif request.method == "POST":
        setting = translation.get_language_from_request(request)
        if setting != (user.browser_language or settings.LANGUAGE_CODE):
            User.objects.filter(pk=user.pk).update(browser_language=setting)


def _read_by(user: User) -> str:
    return _shipped(user.language) or _shipped(user.browser_language) or settings.LANGUAGE_CODE


def _shipped(language: str) -> str:
    return language if language in dict(settings.LANGUAGES) else ""
