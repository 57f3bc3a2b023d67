from __future__ import annotations

from typing import Any

from accounts.models import User
from lounge.realtime import process
from lounge.realtime.batch import Batch
from lounge.realtime.sockets import LiveSocket
from lounge.tables import live
from lounge.tables.finding import lookup
from lounge.tables.games.positions import Position
from lounge.tables.kinds import kind_of
from lounge.tables.live.table import LiveTable
from lounge.tables.models import Seat, Table
from lounge.tables.seating.fairness import Cut


class TableConsumer(LiveSocket):
    """Pushes this viewer the parts of the table that change.

    It takes `{"move": …, "step": …}`, and Play again as `{"again": true, "hash": …, "cut": …}`.
    """

    table: LiveTable | None = None
    paces_itself = True

    async def admits(self) -> bool:
        registry, database = live.tables(), process.runtime().database
        typed = self.arguments["code"]
        row = await _own_tables.get(database, (self.user, typed)) if self.user else None
        if (row := row or await database.run(self._admitted_to, typed)) is None:
            return False
        # Moves need no check here: one that another process made arrives over the bus.
        self.table = await registry.table(row.code, Position(row.version, 0))
        return True

    async def opened(self) -> None:
        assert self.table is not None
        query = self.query
        await self.table.connect(self, after_drop="dropped" in query, seen=query.get("seen", ""))

    async def received(self, message: dict[str, Any]) -> None:
        assert self.table is not None
        if "again" in message:
            rules_shown = str(message.get("rules_shown", ""))
            await self.table.play_again(self.user, Cut.read(message), rules_shown)
        else:
            await self.table.move(self.user_id, message.get("move"), message.get("step"))

    def closed(self) -> None:
        if self.table:
            self.table.disconnect(self)

    def _admitted_to(self, typed: str) -> Table | None:
        table = lookup.find(typed, self.user_id, browser=self.browser, address=self.address)
        return table if table and not kind_of(table).turns_away(self.user) else None


def _find_own_tables(asking: set[tuple[User, str]]) -> dict[tuple[User, str], Table]:
    """Find, in one query, the requested table of each user who has a seat at it."""
    seats = Seat.objects.filter(user__in=[user for user, _ in asking]).select_related("table__game")
    tables = {(seat.user_id, seat.table.code): seat.table for seat in seats}
    return {
        (user, code): table
        for user, code in asking
        if (table := tables.get((user.pk, code))) and not kind_of(table).turns_away(user)
    }


_own_tables = Batch(_find_own_tables)
