"""Finding a table by its code. Wrong codes are rate limited, so that codes cannot be guessed."""

from __future__ import annotations

from django.conf import settings
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils.translation import gettext_lazy

from lounge.lib import limits
from lounge.lib.errors import TooManyError
from lounge.lib.querysets import compiled_once
from lounge.tables.codes import read_codes
from lounge.tables.games import positions
from lounge.tables.models import Table

_REFUSAL = gettext_lazy("That is too many wrong table codes. Wait a minute and try again.")
MISSES = limits.RateLimit("table-misses", 20, 60, _REFUSAL)
# Browsers with no cookie share one larger allowance for each address. A miss sets the cookie.
MISSES_WITH_NO_COOKIE = limits.RateLimit("table-misses-with-no-cookie", 200, 60, _REFUSAL)
# High enough for the typing mistakes of a whole mobile carrier behind one address.
MISSES_BY_ADDRESS = limits.RateLimit("table-misses-by-address", 1000, 60, _REFUSAL)


_with_codes = compiled_once(lambda codes: positions.tables().filter(code__in=codes))


def find(typed: str, user_id: int | None, *, browser: str | None, address: str) -> Table | None:
    """The table, or None. Raises TooManyError after too many wrong codes."""
    codes = read_codes(typed)
    table = min(_with_codes(codes), key=lambda table: codes.index(table.code), default=None)
    visitor = user_id or browser
    misses = MISSES if visitor else MISSES_WITH_NO_COOKIE
    throttled = misses.reached((visitor, address)) or MISSES_BY_ADDRESS.reached(address)
    # The limit never applies to a table at which the user has a seat.
    if throttled and not (table and user_id and table.seats.filter(user_id=user_id).exists()):
        raise TooManyError(_REFUSAL)
    if table is None:
        misses.count((visitor, address))
        MISSES_BY_ADDRESS.count(address)
    return table


def find_for(request: HttpRequest, typed: str) -> Table | None:
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    table = find(typed, request.user.pk, browser=browser, address=limits.address(request))
    if table is None:
        get_token(request)
    return table
