"""Seats and tables that nobody is using."""

from __future__ import annotations

from datetime import timedelta

from django.utils import timezone

from accounts import notices
from lounge.tables.kinds import KINDS
from lounge.tables.models import Table
from lounge.tables.notices import DealtWithout
from lounge.tables.seating.changes import changing
from lounge.tables.seating.seats import clear, free

IDLE_TABLE = timedelta(minutes=30)
SEAT_KEPT_AFTER_GAME = timedelta(minutes=3)


def tidy() -> None:
    """Free the seats of people who did not play again, and close the tables that nobody uses."""
    now = timezone.now()
    resting = Table.objects.open().between_games()
    lingering = resting.filter(seats__ready=False, game__ended_at__lt=now - SEAT_KEPT_AFTER_GAME)
    for table in lingering.distinct():
        with changing(table) as current:
            if current.game_id == table.game_id:
                undecided = current.seats.filter(ready=False)
                user_ids = list(undecided.values_list("user", flat=True))
                free(current, undecided)
                # With no deal to follow, Play again seats them as before and nothing is lost.
                for user_id in user_ids if current.deal_at else ():
                    notices.tell(user_id, DealtWithout())
    idle = resting.filter(active_at__lt=now - IDLE_TABLE)
    idle = idle.exclude(game__ended_at__gte=now - SEAT_KEPT_AFTER_GAME)
    staying_open = [key for key, kind in KINDS.items() if kind.stays_open]
    for table in idle.exclude(kind__in=staying_open, seats=None, game=None):
        with changing(table) as current:
            if current.version == table.version:
                close = current.kind not in staying_open
                clear(current, Table.Cleared.IDLE if close else "", close=close)
