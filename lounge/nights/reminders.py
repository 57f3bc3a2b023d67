"""Asking entrants who are at another table to come. A night never takes anybody from a table."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from lounge.hall import asking
from lounge.lib import locks
from lounge.nights import attendance, standings
from lounge.nights.models import FINALISTS, Night
from lounge.nights.notices import SeatedElsewhere

AHEAD = timedelta(minutes=2)


class Reminder(asking.RequestKind):
    """It is about the night's code."""

    key, lasts, repeat_after = "night_reminder", timedelta(hours=12), timedelta(minutes=5)

    def notice(self) -> SeatedElsewhere:
        return SeatedElsewhere(self.request)


def send_ahead() -> None:
    for night in Night.objects.unfinished().filter(due_at__lt=timezone.now() + AHEAD):
        send(night)


def send(night: Night) -> None:
    """Somebody who missed the last round is not reminded until they open the night's page again."""
    seats = attendance.seats_elsewhere(night)
    if night.round:
        last_seated = night.round_games.filter(round=night.round).values("scores__entrant__user")
        here = attendance.present(night).values("user")
        seats = seats.filter(Q(user__in=here) | Q(user__in=last_seated))
    if night.final_is_next:
        best = [row.user_id for row in standings.read(night)[:FINALISTS] if row.place]
        seats = seats.filter(user__in=best)
    reminded = Reminder.recent().filter(about=night.code).values("recipient")
    for seat in seats.exclude(user__in=reminded).select_related("user"):
        with transaction.atomic():
            locks.lock_one(night)
            asking.send(Reminder, None, seat.user, about=night.code)


def accept(night: Night, user_ids: Collection[int | None]) -> None:
    """For those who have come, and are free to be seated."""
    asking.accept(Reminder.all().open().filter(about=night.code, recipient__in=user_ids))
