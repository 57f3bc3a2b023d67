"""The names that many homes have for the shapes. They change words, and never a move."""

import re

_LOCAL = {"circle": ("a", "ball"), "triangle": ("an", "angle"), "square": ("a", "carpet")}
_NAMED = re.compile(r"\b(a )?(circle|triangle|square)\b")


def worded(text: str, local: bool) -> str:
    """The text in a table's own words. It must hold nobody's name."""
    return _NAMED.sub(_rename, text) if local else text


def _rename(found: re.Match[str]) -> str:
    article, name = _LOCAL[found[2]]
    return f"{article} {name}" if found[1] else name
