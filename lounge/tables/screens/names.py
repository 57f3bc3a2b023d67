"""Shortening a player's name to fit under their avatar."""

from django.utils.translation import gettext as _

from lounge.tables.values.info import FORMER, shown_name

GUEST = " (guest)"
# In characters: what a seat holds at the usual size, and in smaller type.
ROOMY, LONGEST = 10, 13


def is_guest(name: str) -> bool:
    return name.endswith(GUEST)


def bare(name: str) -> str:
    """Without "(guest)", which is shown as a tag instead."""
    return shown_name(name).removesuffix(GUEST)


def short(name: str) -> str:
    """As many whole words as a seat has room for, and at least one."""
    words = (_("Former player") if name == FORMER else bare(name)).split()
    while len(words) > 1 and len(" ".join(words)) > LONGEST:
        words.pop()
    return " ".join(words)


def is_long(name: str) -> bool:
    return len(short(name)) > ROOMY
