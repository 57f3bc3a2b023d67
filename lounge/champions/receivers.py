from collections.abc import Iterator
from typing import Any

from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy

from accounts.models import User
from accounts.signals import guest_merged
from lounge.champions import wins
from lounge.champions.boards import Board
from lounge.champions.models import Win
from lounge.lib.languages import Words
from lounge.tables import signals
from lounge.tables.models import Game
from lounge.tables.values.extras import ResultNote


@receiver(signals.game_ended)
def record_wins(game: Game, **_: Any) -> None:
    wins.record(game)


@receiver(guest_merged)
def keep_wins(guest: User, member: User, **_: Any) -> None:
    wins.merge_guest(guest, member)


@receiver(signals.notes_wanted)
def say_whether_it_counted(game: Game, **_: Any) -> Iterator[ResultNote]:
    if game.ending != Game.Ending.WON:
        return
    won = wins.in_game(game.pk)
    for win in won:
        whose = win.user.name if len(won) > 1 else ""
        link = reverse("champions:today") if win.counts else ""
        if win.verdict == Win.Verdict.HOUSE_ONLY:
            if Board.today().rank_of(win.user) is None:
                text = gettext_lazy("Beat a person to get on today’s board.")
                yield ResultNote(text, win.user_id, reverse("champions:today"), folded=True)
        elif win.void_reason:
            # Why staff voided it is the winner's business alone.
            yield ResultNote(Words(_note, whose, win))
            yield ResultNote(Words(_reason, win), win.user_id)
        else:
            yield ResultNote(Words(_note, whose, win), link=link, folded=not win.counts)


def _note(whose: str, win: Win) -> str:
    voided = gettext("Staff took this win off the champions board.")
    note = voided if win.void_reason else win.explanation
    return gettext("%(name)s: %(note)s") % {"name": whose, "note": note} if whose else note


def _reason(win: Win) -> str:
    return gettext("Their reason: %(reason)s") % {"reason": win.void_reason}
