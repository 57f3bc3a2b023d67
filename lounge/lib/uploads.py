"""A request may be large only if it carries a permit, which a page with a file field gives out.

The server has to decide before the body arrives, and without the database.
"""

from datetime import timedelta

from django.core import signing
from django.http import HttpRequest, HttpResponse

from lounge.lib.views import set_cookie

COOKIE = "upload"
PERMIT_LASTS = timedelta(days=1)
LARGEST_FILE = 20 * 10**6


def permit(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    signed = signing.dumps(True, salt=__name__)
    set_cookie(response, COOKIE, signed, PERMIT_LASTS, path=request.path, httponly=True)
    return response


def is_permit(cookie: bytes) -> bool:
    try:
        return bool(signing.loads(cookie.decode("latin-1"), salt=__name__, max_age=PERMIT_LASTS))
    except signing.BadSignature:
        return False
