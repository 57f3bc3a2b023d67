"""Seats and tables that nobody is using."""

from __future__ import annotations

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts import notices
from lounge.tables.kinds import KINDS
from lounge.tables.models import Game, Seat, Table
from lounge.tables.notices import DealtWithout, EndedWhileAway, GameStarted, TableIdle
from lounge.tables.seating.changes import changing
from lounge.tables.seating.editing import host_is_editing
from lounge.tables.seating.seats import clear, free

IDLE_TABLE = timedelta(minutes=30)
SEAT_KEPT_AFTER_GAME = timedelta(minutes=3)


def tidy() -> None:
    """Free the seats of people who did not play again, and close the tables that nobody uses."""
    now = timezone.now()
    resting = Table.objects.open().between_games()
    lingering = resting.filter(seats__ready=False, game__ended_at__lt=now - SEAT_KEPT_AFTER_GAME)
    # A host who is alone at their own private table keeps nobody waiting, and no seat from anybody.
    staying_open = [key for key, kind in KINDS.items() if kind.stays_open]
    company = Seat.objects.filter(table=OuterRef("pk")).exclude(user=OuterRef("host"))
    alone = Q(public=False, host__isnull=False) & ~Q(kind__in=staying_open) & ~Exists(company)
    for table in lingering.exclude(alone).distinct():
        with changing(table) as current:
            if current.game_id == table.game_id:
                undecided = current.seats.filter(ready=False)
                if host_is_editing(current):
                    undecided = undecided.exclude(user=current.host_id)
                user_ids = list(undecided.values_list("user", flat=True))
                free(current, undecided)
                # With no deal to follow, Play again seats them as before and nothing is lost.
                notices.tell_all(user_ids if current.deal_at else (), DealtWithout(current))
                _tell_of_result(current, user_ids)
    idle = resting.filter(active_at__lt=now - IDLE_TABLE)
    idle = idle.exclude(game__ended_at__gte=now - SEAT_KEPT_AFTER_GAME)
    for table in idle.exclude(kind__in=staying_open, seats=None, game=None):
        with changing(table) as current:
            if current.version == table.version and not host_is_editing(current):
                close = current.kind not in staying_open
                ready = current.seats.filter(ready=True).values_list("user", flat=True)
                notices.tell_all(ready, TableIdle(current))
                clear(current, Table.Cleared.IDLE if close else "", close=close)


def _tell_of_result(table: Table, unseated: list[int]) -> None:
    """With their seat gone, nothing else would lead them to a game that ended without them."""
    notices.withdraw_from_all(GameStarted, table, user__in=unseated)
    if (game := table.game) and game.ending == Game.Ending.WON:
        away = [one.user_id for one in game.results.values() if one.opponents and not one.stayed]
        notices.tell_all([pk for pk in unseated if pk in away], EndedWhileAway(game))
