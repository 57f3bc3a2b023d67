"""Announcing a game that has ended, and asking to play again."""

from __future__ import annotations

import asyncio
from typing import Any, TypeVar

from accounts.models import User
from lounge.lib.errors import RefusedError
from lounge.realtime.runtime import Runtime
from lounge.tables.games import outcomes
from lounge.tables.models import Table
from lounge.tables.seating import dealing
from lounge.tables.seating.dealing import Wish

T = TypeVar("T")

LONGEST_WAIT = 2


class BetweenGames:
    def __init__(self, runtime: Runtime, table_id: int) -> None:
        self._runtime, self._table_id = runtime, table_id
        self._under_way: set[asyncio.Task[Any]] = set()
        self._wishes: dict[User, Wish] = {}
        self._asking: asyncio.Task[dict[User, RefusedError]] | None = None

    async def finished(self) -> bool:
        """Wait a moment for changes that are under way, and say whether there were any."""
        if not self._under_way:
            return False
        await asyncio.wait(self._under_way, timeout=LONGEST_WAIT)
        return True

    def announce(self, game_id: int) -> None:
        self._track(self._runtime.spawn(self._runtime.run_queued(outcomes.announce, game_id)))

    async def play_again(self, user: User, wish: Wish) -> None:
        """Those who ask at the same moment share a transaction, which is much cheaper."""
        self._wishes[user] = wish
        self._asking = self._asking or self._track(asyncio.create_task(self._ask()))
        if refusal := (await asyncio.shield(self._asking)).get(user):
            raise refusal

    async def _ask(self) -> dict[User, RefusedError]:
        await asyncio.sleep(0)
        wishes, self._wishes, self._asking = self._wishes, {}, None
        return await self._runtime.run_queued(dealing.ask_again, Table(pk=self._table_id), wishes)

    def _track(self, task: asyncio.Task[T]) -> asyncio.Task[T]:
        self._under_way.add(task)
        task.add_done_callback(self._under_way.discard)
        return task
