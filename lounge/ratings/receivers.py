from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.urls import reverse

from accounts.models import User
from lounge.ratings import ledger
from lounge.ratings.models import Entry
from lounge.tables import signals
from lounge.tables.models import Game
from lounge.tables.values.extras import ResultNote

WHY_LOWER = {
    Entry.Conduct.LEFT.value: " Whoever leaves comes last.",
    Entry.Conduct.CARRIED.value: " The house made most of your moves, which counts as leaving.",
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
    entries = Entry.objects.filter(game=game)
    if not entries and game.announced:
        yield ResultNote("This game was not played out, so no rating changes.")
    anyone_left = any(entry.conduct == Entry.Conduct.LEFT for entry in entries)
    for entry in entries:
        if entry.user_id:
            profile = reverse("profiles:profile", args=[entry.user_id])
            yield ResultNote(
                _note(entry, anyone_left), entry.user_id, profile if entry.counts else ""
            )


def _note(entry: Entry, anyone_left: bool) -> str:
    rating = entry.estimate.points
    if entry.void_reason:
        return f"Staff voided this game, so it did not change your rating: {entry.void_reason}"
    if not entry.counts:
        most = settings.WHOT_WINS_PER_OPPONENT
        return (
            f"Your rating stays at {rating}: only {most} win{'s' * (most != 1)} a day count "
            "between the same players, and all new accounts are one player."
        )
    provisional = ", provisional" if entry.estimate.provisional else ""
    why = WHY_LOWER.get(entry.conduct, "") if entry.rank > 1 else ""
    if anyone_left and not why:
        why = WHY_LOWER[Entry.Conduct.LEFT]
    return f"Your rating: {rating} ({entry.signed_change}){provisional}.{why}"
