"""A request may be large only if it carries a permit, which a page with a file field gives out.

The server has to decide before the body arrives, and without the database.
"""

from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse

COOKIE = "upload"
PERMIT_LASTS = timedelta(days=1)
LARGEST_FILE = 20 * 10**6


def permit(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    response.set_cookie(
        COOKIE,
        signing.dumps(True, salt=__name__),
        PERMIT_LASTS,
        path=request.path,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def is_permit(cookie: bytes) -> bool:
    try:
        return bool(signing.loads(cookie.decode("latin-1"), salt=__name__, max_age=PERMIT_LASTS))
    except signing.BadSignature:
        return False
