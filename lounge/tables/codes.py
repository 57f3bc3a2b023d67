"""Table codes: short enough to read out, random enough not to be guessed."""

import re
import secrets
import unicodedata
from itertools import accumulate
from urllib.parse import unquote

from lounge.lib.codes import ALPHABET as ALPHABET

LENGTH = 8

# Ordinary words such as "that game" also spell a valid code, so one message can hold several
# candidates. Each counts as a guess, so they are limited.
MOST_READINGS = 4


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_codes(typed: str) -> list[str]:
    """What may be a code in whatever somebody typed or pasted, the likeliest first.

    Case, spaces and dashes make no difference, nor does a link or a message around the code.
    """
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", unquote(typed[:2000])).upper())
    runs = [
        (count, joined)
        for start in range(len(words))
        for count, joined in enumerate(accumulate(words[start : start + LENGTH]))
        if len(joined) == LENGTH and set(joined) <= set(ALPHABET)
    ]
    runs.sort(key=lambda run: (run[1].isalpha(), run[0]))
    return list(dict.fromkeys(code for _, code in runs))[:MOST_READINGS]


def spaced(code: str) -> str:
    return f"{code[:4]} {code[4:]}"
