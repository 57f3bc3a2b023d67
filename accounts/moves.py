"""Continuing on another phone or browser, by a link or by the short code that stands for it."""

import secrets
from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy

from accounts import devices, links
from accounts.models import Link, User
from lounge.lib import codes, idempotency
from lounge.lib.limits import RateLimit, address
from lounge.lib.views import next_page

LASTS = timedelta(minutes=10)
CODE_LENGTH = 9
TOKEN_LENGTH = 32
_SEED = "move_seed"

PAGES = RateLimit(
    "moves", 20, 10 * 60, gettext_lazy("That is a lot of links. Try again in 10 minutes.")
)
_TOO_MANY_CODES = gettext_lazy("That is too many codes. Try again in 10 minutes, or use the link.")
CODES_FROM_A_BROWSER = RateLimit("move-codes", 10, 10 * 60, _TOO_MANY_CODES)
CODES_FROM_AN_ADDRESS = RateLimit("move-codes-address", 300, 10 * 60, _TOO_MANY_CODES)


def start(request: HttpRequest, user: User) -> tuple[str, timedelta]:
    """A code in place of any other, and its time left. A form sent twice gets the same again."""
    PAGES.check(user.pk)
    page = idempotency.page_token(request) or secrets.token_hex(16)
    code = codes.derive(request, page + request.session.get(_SEED, ""), CODE_LENGTH)
    if link := links.find(token_of(code)):
        return code, link.expires_at - timezone.now()
    # A new seed, or sending the form again would bring a used link back.
    seed = request.session[_SEED] = secrets.token_hex(16)
    code = codes.derive(request, page + seed, CODE_LENGTH)
    user.links.filter(purpose=Link.Purpose.MOVE).delete()
    details = {"device": devices.current(request), "next_page": next_page(request)}
    links.make(user, Link.Purpose.MOVE, LASTS, token_of(code), **details)
    return code, LASTS


def token_of(code: str) -> str:
    """Keyed, so that a code can be guessed only through `token_for_typed` and its limits."""
    return salted_hmac("whot.move", code, algorithm="sha256").hexdigest()[:TOKEN_LENGTH]


def token_for_typed(request: HttpRequest, code: str) -> str | None:
    """People also paste the whole link, which ends with its token."""
    CODES_FROM_A_BROWSER.check(codes.browser_secret(request))
    CODES_FROM_AN_ADDRESS.check(address(request))
    token = code[-TOKEN_LENGTH:].lower() if len(code) > TOKEN_LENGTH else token_of(code)
    return token if links.find(token) else None
