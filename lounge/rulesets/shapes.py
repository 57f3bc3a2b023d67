"""Local names for the shapes. They appear only in text, never in a move's name."""

import re

_LOCAL = {"circle": ("a", "ball"), "triangle": ("an", "angle"), "square": ("a", "carpet")}
_NAMED = re.compile(r"\b(a )?(circle|triangle|square)\b")


def worded(text: str, local: bool) -> str:
    """The text, with local shape names if `local`. Do not pass a player's name through it."""
    return _NAMED.sub(_rename, text) if local else text


def _rename(found: re.Match[str]) -> str:
    article, name = _LOCAL[found[2]]
    return f"{article} {name}" if found[1] else name
