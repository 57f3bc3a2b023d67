from __future__ import annotations

from urllib.parse import parse_qsl

from lounge.tables import hooks, live, lookup
from lounge.tables.fairness import Cut
from lounge.tables.live.bus import Message
from lounge.tables.live.table import LiveTable
from lounge.tables.sockets import LoungeSocket


class TableConsumer(LoungeSocket):
    """Pushes this viewer the parts of the table that change.

    It takes `{"move": …, "step": …}`, and Play again as `{"again": true, "hash": …, "cut": …}`.
    """

    table: LiveTable | None = None
    paces_itself = True

    async def admits(self) -> bool:
        if code := await live.floor().database.run(self._admitted_code):
            self.table = await live.floor().table(code)
        return self.table is not None

    async def opened(self) -> None:
        assert self.table is not None
        asked = self.scope["query_string"].decode("latin-1")
        query = dict(parse_qsl(asked, keep_blank_values=True))
        await self.table.join(self, after_drop="dropped" in query, seen=query.get("seen", ""))

    async def received(self, message: Message) -> None:
        assert self.table is not None
        if "again" in message:
            await self.table.play_again(self.user, Cut.read(message))
        else:
            await self.table.move(self.user_id, message.get("move"), message.get("step"))

    def closed(self) -> None:
        if self.table:
            self.table.part(self)

    def _admitted_code(self) -> str | None:
        typed = self.scope["url_route"]["kwargs"]["code"]
        table = lookup.find(typed, self.user_id, browser=self.browser, address=self.address)
        return table.code if table and not hooks.turned_away(table, self.user) else None
