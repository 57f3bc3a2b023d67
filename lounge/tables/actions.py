"""Changes that reach both a table's seats and the game being played there.

Call these outside any transaction: the game's log is written on another connection.
"""

from __future__ import annotations

from accounts import notices
from accounts.events import Event
from accounts.models import User
from lounge.tables import live, seating, signals
from lounge.tables.games import intents
from lounge.tables.models import Seat, Table
from lounge.tables.notices import TableClosed, TableReset
from lounge.tables.seating import dealing


def leave(user: User) -> None:
    """Give up whatever seat this user has, handing their cards to the house."""
    seat = Seat.objects.select_related("table").filter(user=user).first()
    if seat:
        code = seat.table.code
        live.at_table(code, lambda table: table.leave(user.pk))
        seating.stand(seat.table, user)
        signals.seat_left.send(Table, table=seat.table, user=user)
        dealing.deal_if_due(seat.table_id)
        # A new game may have been dealt between the first `leave` and freeing the seat.
        live.at_table(code, lambda table: table.leave(user.pk))


def abandon_house_game(user: User) -> bool:
    """End this user's game against the house at no cost to them, and free their seat.

    False, with nothing done, if they are in no such game.
    """
    seat = Seat.objects.select_related("table__game").filter(user=user, ready=False).first()
    game = seat.table.game if seat and seat.table.in_play else None
    if seat is None or game is None or game.players.filter(house=None).count() > 1:
        return False
    live.at_table(seat.table.code, lambda table: table.submit(user.pk, intents.abandon))
    leave(user)
    return True


def close_table(table: Table) -> None:
    """Close a table for good. A game in play ends with no winner."""
    with seating.changing(table) as current:
        _tell_the_seated(current, TableClosed())
        seating.clear(current, Table.Cleared.CLOSED, close=True)
    live.at_table(table.code, lambda table: table.stop())


def reset_table(table: Table) -> None:
    """Empty a table but keep it open. A game in play ends with no winner."""
    with seating.changing(table) as current:
        _tell_the_seated(current, TableReset())
        seating.clear(current, Table.Cleared.RESET, close=False)
    live.at_table(table.code, lambda table: table.stop())
    with seating.changing(table) as current:
        if not current.in_play:
            current.game = None
            seating.after_leaving(current)


def _tell_the_seated(table: Table, event: Event) -> None:
    for seat in table.seats.live():
        notices.tell(seat.user_id, event)
