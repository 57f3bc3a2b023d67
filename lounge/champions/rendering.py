"""A board's HTML. It changes far less often than it is read, so each version is rendered once."""

from django.utils.safestring import SafeString
from django.utils.translation import ngettext

from lounge.champions.boards import Rank, Row
from lounge.lib.phrases import number, ordinal
from lounge.realtime.templates import Templates, joined

_templates = Templates("champions", kept=1024)


def rows(leaders: tuple[Row, ...], me: int | None = None) -> SafeString:
    return joined(_templates.fragment("row", row=row, mine=row.user_id == me) for row in leaders)


def own_place(rank: Rank) -> str:
    return ngettext(
        "You are %(place)s, with %(wins)s win.", "You are %(place)s, with %(wins)s wins.", rank.wins
    ) % {"place": ordinal(rank.place), "wins": number(rank.wins)}
