"""Hints: the move that the strongest house player would make in a person's position."""

from __future__ import annotations

from django.db.models import F
from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from lounge.lib.result_cache import ResultCache
from lounge.rulesets.shapes import wording
from lounge.tables.models import Player
from lounge.tables.screens import Snapshot
from whot.moves import LAST_CARD, SEMI_LAST_CARD
from whot.review import Hint, hint

HINTS = ResultCache[Hint]("hints", a_minute=60, max_size=3_000)


def give(request: HttpRequest, snapshot: Snapshot) -> Hint:
    """The user's hint. If they may not have one, its text says why and it has no move."""
    seat, state, game = snapshot.seat_of(request.user.pk), snapshot.state, snapshot.table.game
    if state is None or game is None or seat is None or state.ending:
        return Hint(_("Hints are for someone in a game"))
    if game.rated:
        return Hint(_("Hints are off in a rated game"))
    if not snapshot.table.theme.hints:
        return Hint(_("There are no hints when everyone plays the same cards"))
    if not state.alone:
        return Hint(_("Hints are only for games against the house"))
    view, local = state.game.view(seat), snapshot.table.says_local_words(request.user.pk)
    if LAST_CARD in view.legal_moves:
        # The one button then calls Last card, which counts as both calls.
        moves = tuple(move for move in view.legal_moves if move != SEMI_LAST_CARD)
        view = view._replace(legal_moves=moves)

    def make() -> Hint:
        made = hint(view, game.names, wording(local))
        # Counted here, so that asking again in the same position is not another hint.
        if made.move:
            Player.objects.filter(game=game.id, seat=seat).update(hints=F("hints") + 1)
        return made

    return HINTS.get(
        request, (game.key, state.step, seat, view.legal_moves, local, get_language()), make
    )
