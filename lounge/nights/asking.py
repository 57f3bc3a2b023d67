"""Nobody is taken from another table for a night. They are asked, before the round if possible."""

from __future__ import annotations

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from accounts import notices
from accounts.models import Notice
from lounge.nights import attendance, standings
from lounge.nights.models import FINALISTS, Night
from lounge.nights.notices import SeatedElsewhere

AHEAD = timedelta(minutes=2)
NOT_AGAIN_FOR = timedelta(minutes=5)


def ask_ahead() -> None:
    for night in Night.objects.unfinished().filter(due_at__lt=timezone.now() + AHEAD):
        ask(night)


def ask(night: Night) -> None:
    """Somebody who has let a round go by is left in peace until they look in again."""
    seats = attendance.seats_elsewhere(night)
    if night.round:
        last_seated = night.fixtures.filter(round=night.round).values("scores__entrant__user")
        here = attendance.present(night).values("user")
        seats = seats.filter(Q(user__in=here) | Q(user__in=last_seated))
    if night.final_is_next:
        best = [row.user_id for row in standings.read(night)[:FINALISTS] if row.place]
        seats = seats.filter(user__in=best)
    asked = Notice.objects.on(SeatedElsewhere, night).filter(at__gt=timezone.now() - NOT_AGAIN_FOR)
    for user_id in seats.exclude(user__in=asked.values("user")).values_list("user", flat=True):
        notices.tell(user_id, SeatedElsewhere(night))


def withdraw(night: Night, user_ids: Collection[int | None]) -> None:
    """For those who are now free to be seated."""
    unread = Notice.objects.unread().on(SeatedElsewhere, night).filter(user__in=user_ids)
    for user_id in list(unread.values_list("user", flat=True)):
        notices.withdraw(user_id, SeatedElsewhere, night)
