"""A board's HTML. It changes far less often than it is read, so each version is rendered once."""

from __future__ import annotations

from functools import lru_cache

from django.contrib.humanize.templatetags.humanize import ordinal
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from lounge.champions.boards import Rank, Row


def rows(leaders: tuple[Row, ...], me: int | None = None) -> SafeString:
    return mark_safe("".join(_row(row, row.user_id == me) for row in leaders))


def own_place(rank: Rank) -> str:
    return f"You are {ordinal(rank.place)}, with {rank.wins:,} win{'' if rank.wins == 1 else 's'}."


@lru_cache(maxsize=1024)
def _row(row: Row, mine: bool) -> str:
    return render_to_string("champions/row.html", {"row": row, "mine": mine})
