"""Changes that reach both a table's seats and the game being played there.

Call these outside any transaction: the game's log is written on another connection.
"""

from __future__ import annotations

from accounts import notices
from accounts.events import Event
from accounts.models import User
from lounge.lib.commits import after_commit
from lounge.tables import live, seating, signals
from lounge.tables.games import intents
from lounge.tables.live.table import LiveTable
from lounge.tables.models import Seat, Table
from lounge.tables.notices import (
    CallToTable,
    GameStarted,
    NowHost,
    SatDown,
    TableClosed,
    TableFilled,
    TableReset,
)
from lounge.tables.seating import dealing
from lounge.tables.seating.fairness import NO_CUT, Cut


def sit(table: Table, user: User, cut: Cut = NO_CUT, rules_shown: str = "") -> Table:
    """As `seating.sit`, and tell a host who is away. This one may be called in a transaction."""
    is_new = not table.seats.filter(user=user).exists()
    table = seating.sit(table, user, cut, rules_shown)
    if is_new and table.game_id is None and table.host_id not in (None, user.pk):
        event = TableFilled if table.seats.count() >= table.size else SatDown
        after_commit(_call, event(table, user))
    return table


def start(table: Table, user: User, cut: Cut = NO_CUT, rules_shown: str = "") -> Table:
    """As `dealing.start`, and tell those who are dealt in while they are away."""
    dealt = dealing.start(table, user, cut, rules_shown)
    if dealt.game_id != table.game_id:
        _call(GameStarted(dealt, user), host_only=False)
    return dealt


def leave(user: User) -> None:
    """Give up whatever seat this user has, handing their cards to the house."""
    seat = Seat.objects.select_related("table").filter(user=user).first()
    if seat:
        code = seat.table.code
        live.at_table(code, lambda table: table.leave(user.pk))
        seating.stand(seat.table, user)
        if seat.table.game_id:
            notices.withdraw(user.pk, GameStarted, seat.table)
        else:
            notices.withdraw_from_all(SatDown, seat.table, kind=TableFilled.kind)
            notices.withdraw_from_all(SatDown, seat.table, who=user)
            if seat.table.host_id == user.pk:
                _call(NowHost(seat.table, user))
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
        _tell_the_seated(current, TableClosed(current))
        seating.clear(current, Table.Cleared.CLOSED, close=True)
    live.at_table(table.code, lambda table: table.stop())


def reset_table(table: Table) -> None:
    """Empty a table but keep it open. A game in play ends with no winner."""
    with seating.changing(table) as current:
        _tell_the_seated(current, TableReset(current))
        seating.clear(current, Table.Cleared.RESET, close=False)
    live.at_table(table.code, lambda table: table.stop())
    with seating.changing(table) as current:
        if not current.in_play:
            current.game = None
            seating.after_leaving(current)


def _tell_the_seated(table: Table, event: Event) -> None:
    notices.tell_all(table.seats.live().values_list("user", flat=True), event)


def _call(event: CallToTable, *, host_only: bool = True) -> None:
    """Tell the seated who are away. A page on another process counts as away, which is harmless."""

    async def absent(table: LiveTable) -> list[int]:
        wanted = (one.user_id for one in table.log.table.sitters if one.host or not host_only)
        return [pk for pk in wanted if not table.audience.connections.hears(pk)]

    away = live.at_table(event.subject.code, absent)
    if isinstance(event, TableFilled) and event.subject.host_id not in away:
        away += notices.with_alerts(filter(None, [event.subject.host_id]))
    notices.tell_all([pk for pk in away if pk != event.who.pk], event)
