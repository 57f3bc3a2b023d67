"""Cards and shapes in the reader's language, and by their local names, for text alone."""

import re
from functools import partial

from django.utils.translation import gettext, ngettext, pgettext

from whot.review.wording import Wording

_LOCAL = {"circle": ("a", "ball"), "triangle": ("an", "angle"), "square": ("a", "carpet")}
_NAMED = re.compile(r"\b(a )?(circle|triangle|square)(s?)\b")
_SHAPES = [("a", name) for name in (*_LOCAL, "cross", "star")] + [*_LOCAL.values()]

TERMS = [
    *(
        term
        for article, name in _SHAPES
        for term in (
            name,
            f"{article} {name}",
            name + ("es" if name == "cross" else "s"),
            f"{name} {{number}}",
        )
    ),
    *("a {number}", "an {number}", "another {number}", "a Whot", "any card"),
]


def worded(term: str, local: bool = False) -> str:
    """One of `TERMS`, such as "a circle" or "star 7". `local` says ball, angle and carpet."""
    if local:
        term = _NAMED.sub(_rename, term)
    word, _, number = term.partition(" ")
    if number.isdigit():
        return pgettext("cards", word + " {number}").replace("{number}", number)
    return pgettext("cards", term)


def wording(local: bool) -> Wording:
    """The reader's language, as the engine's hints and reviews take it."""
    return Wording(gettext, ngettext, partial(worded, local=local))


def _rename(found: re.Match[str]) -> str:
    article, name = _LOCAL[found[2]]
    return (f"{article} {name}" if found[1] else name) + found[3]
