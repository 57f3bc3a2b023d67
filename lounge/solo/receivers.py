"""Keeping stars, deals and choices in step with games and accounts."""

from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import guest_merged
from lounge.hall.playmates import playmates_wanted
from lounge.solo.daily import deals
from lounge.solo.deals import attempts, sending
from lounge.solo.ladder import climbs
from lounge.solo.models import Choices, Climb
from lounge.tables import signals
from lounge.tables.models import Game


@receiver(signals.game_ended)
def give_stars(game: Game, **_: Any) -> None:
    climbs.judge(game)


@receiver(signals.game_ended)
def notice_a_streak(game: Game, **_: Any) -> None:
    if game.table.kind == deals.DailyTable.key:
        deals.invite_to_keep_streak(game)


@receiver(signals.game_ended)
def tell_of_a_deal(game: Game, **_: Any) -> None:
    if game.table.kind == sending.SentTable.key:
        sending.announce(game)


@receiver(playmates_wanted)
def add_rivals_at_deals(user: User, **_: Any) -> list[int]:
    return sending.rivals_of(user)


@receiver(guest_merged)
def keep_progress(guest: User, member: User, **_: Any) -> None:
    """The coins and cloths follow with the rest of the guest's ledger."""
    Climb.objects.filter(user=guest).update(user=member)
    attempts.merge_guest(guest, member)
    sending.merge_guest(guest, member)
    if theirs := Choices.objects.filter(user=guest).first():
        kept, _new = Choices.objects.get_or_create(user=member)
        kept.declined_lesson |= theirs.declined_lesson
        kept.cloth_id = kept.cloth_id or theirs.cloth_id
        kept.save()
