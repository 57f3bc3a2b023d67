"""Codes that people read from one screen and type into another."""

import re
import unicodedata
from hashlib import sha256
from textwrap import wrap

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils.crypto import salted_hmac

# No 0 or O, no 1, I or L, and none of the pairs that blur on a small screen: 5/S, 2/Z, 8/B, U/V.
ALPHABET = "34679ACDEFGHJKMNPQRTWXY"


def browser_secret(request: HttpRequest) -> str:
    """A random value that this browser keeps in a cookie, and the lounge never stores."""
    get_token(request)
    return str(request.META["CSRF_COOKIE"])


def derive(request: HttpRequest, seed: str, length: int) -> str:
    """A code that only this browser can be shown again, so a stored seed gives nothing away."""
    mixed = salted_hmac("whot.codes", seed, browser_secret(request), algorithm="sha256")
    number, base = int(mixed.hexdigest(), 16), len(ALPHABET)
    return "".join(ALPHABET[number // base**place % base] for place in range(length))


def read(typed: str) -> str:
    """Case, spaces and dashes make no difference."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", typed).upper())


def grouped(code: str, size: int) -> str:
    return " ".join(wrap(code, size))


def digest(secret: str) -> str:
    """What is stored. A secret that is random and long enough needs no salt or slow hash."""
    return sha256(secret.encode()).hexdigest()
