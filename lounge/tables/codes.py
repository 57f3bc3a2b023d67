"""Table codes: short enough to read out, random enough not to be guessed."""

import re
import secrets
import unicodedata

# No 0 or O, no 1, I or L, and none of the pairs that blur on a small screen: 5/S, 2/Z, 8/B, U/V.
ALPHABET = "34679ACDEFGHJKMNPQRTWXY"
LENGTH = 8

_LINK = re.compile(r"/t/([^/?#\s]+)", re.IGNORECASE)


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_code(typed: str) -> str | None:
    """The code in what somebody typed or pasted: any case, spaces, dashes or the whole link."""
    typed = unicodedata.normalize("NFKC", typed)
    if link := _LINK.search(typed):
        typed = link[1]
    code = "".join(letter for letter in typed.upper() if letter.isalnum())
    return code if len(code) == LENGTH and set(code) <= set(ALPHABET) else None


def spaced(code: str) -> str:
    return f"{code[:4]} {code[4:]}"
