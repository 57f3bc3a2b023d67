from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy, ngettext

from accounts.models import User
from lounge.lib.languages import Words
from lounge.ratings import ledger
from lounge.ratings.models import Entry
from lounge.tables import signals
from lounge.tables.models import Game
from lounge.tables.values.extras import ResultNote

WHY_LOWER = {
    Entry.Conduct.LEFT.value: gettext_lazy("Whoever leaves comes last."),
    Entry.Conduct.CARRIED.value: gettext_lazy(
        "The house made most of your moves, which counts as leaving."
    ),
}


@receiver(signals.game_ended)
def rate_game(game: Game, **_: Any) -> None:
    ledger.record(game)


@receiver(pre_delete, sender=User)
def rate_last_games(instance: User, **_: Any) -> None:
    if not instance.is_guest:
        ledger.record_pending(instance)


@receiver(signals.notes_wanted)
def say_what_changed(game: Game, **_: Any) -> Iterator[ResultNote]:
    if not game.rated:
        return
    entries = ledger.entries_of(game.pk)
    if not entries and game.announced:
        yield ResultNote(gettext_lazy("This game was not played out, so no rating changes."))
    anyone_left = any(entry.conduct == Entry.Conduct.LEFT for entry in entries)
    for entry in entries:
        if entry.user_id:
            profile = reverse("profiles:profile", args=[entry.user_id])
            yield ResultNote(
                Words(_note, entry, anyone_left), entry.user_id, profile if entry.counts else ""
            )


def _note(entry: Entry, anyone_left: bool) -> str:
    rating = entry.estimate.points
    if entry.void_reason:
        text = gettext(
            "Staff voided this game, so your rating is worked out again without it: %(reason)s"
        )
        return text % {"reason": entry.void_reason}
    if not entry.counts:
        most = settings.WHOT_WINS_PER_OPPONENT
        return ngettext(
            "Your rating stays at %(rating)s: only %(most)s win a day counts "
            "between the same players, and all new accounts are one player.",
            "Your rating stays at %(rating)s: only %(most)s wins a day count "
            "between the same players, and all new accounts are one player.",
            most,
        ) % {"rating": rating, "most": most}
    if entry.estimate.provisional:
        text = gettext("Your rating: %(rating)s (%(change)s), provisional.")
    else:
        text = gettext("Your rating: %(rating)s (%(change)s).")
    text %= {"rating": rating, "change": entry.signed_change}
    why = WHY_LOWER.get(entry.conduct) if entry.rank > 1 else None
    if anyone_left and not why:
        why = WHY_LOWER[Entry.Conduct.LEFT]
    return f"{text} {why}" if why else text
