"""How a try at a deal went, in sentences that name no card."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from lounge.lib.phrases import ordinal
from lounge.tables.models import Player


def yours(player: Player) -> str:
    if player.place is None:
        return _("You did not finish.")
    if player.won:
        return ngettext(
            "You won in %(turns)d turn.", "You won in %(turns)d turns.", player.turn_moves
        ) % _blanks(player)
    return ngettext(
        "You came %(place)s, with %(points)d point left.",
        "You came %(place)s, with %(points)d points left.",
        player.points or 0,
    ) % _blanks(player)


def mine(player: Player) -> str:
    """For a message that the player sends, about a game that they finished."""
    if player.won:
        return ngettext(
            "I won in %(turns)d turn.", "I won in %(turns)d turns.", player.turn_moves
        ) % _blanks(player)
    return ngettext(
        "I came %(place)s, with %(points)d point left.",
        "I came %(place)s, with %(points)d points left.",
        player.points or 0,
    ) % _blanks(player)


def theirs(player: Player) -> str:
    if player.place is None:
        return _("%(name)s did not finish.") % {"name": player.name}
    if player.won:
        return ngettext(
            "%(name)s won in %(turns)d turn.", "%(name)s won in %(turns)d turns.", player.turn_moves
        ) % _blanks(player)
    return ngettext(
        "%(name)s came %(place)s, with %(points)d point left.",
        "%(name)s came %(place)s, with %(points)d points left.",
        player.points or 0,
    ) % _blanks(player)


def _blanks(player: Player) -> dict[str, object]:
    return {
        "name": player.name,
        "place": ordinal(player.place),
        "turns": player.turn_moves,
        "points": player.points,
    }
