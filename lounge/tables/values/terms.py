"""What can change between games at a table, besides its rules."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from lounge.lib.phrases import stored
from whot.declaration import Row


class Terms(NamedTuple):
    size: int
    house_level: str
    rated: bool


def differences(now: Terms, before: Terms) -> list[Row]:
    rows = []
    if now.size != before.size:
        text = ngettext("There is now %(count)d seat.", "There are now %(count)d seats.", now.size)
        rows.append(Row(_("Seats"), text % {"count": now.size}))
    if now.house_level != before.house_level:
        text = _("Its level is now %(level)s.")
        rows.append(Row(_("The house"), text % {"level": stored(now.house_level.capitalize())}))
    if before.rated and not now.rated:
        rows.append(Row(_("Unrated"), _("A game under house rules changes nobody’s rating.")))
    return rows
