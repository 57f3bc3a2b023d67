"""Announcing a game, and asking to play again.

Both end with the table's rows in hand, so this process takes those in and does not read them back.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from accounts.models import User
from lounge.lib.errors import RefusedError
from lounge.realtime.runtime import Runtime
from lounge.tables.games import outcomes, snapshot
from lounge.tables.games.state import GameState
from lounge.tables.live.game_log import GameLog
from lounge.tables.models import Table
from lounge.tables.seating import dealing
from lounge.tables.seating.dealing import Wish
from lounge.tables.values.info import Snapshot

T = TypeVar("T")
Taken = tuple[Snapshot, GameState | None] | None

LONGEST_WAIT = 2


class BetweenGames:
    def __init__(self, runtime: Runtime, log: GameLog) -> None:
        self._runtime, self._log = runtime, log
        self._under_way: set[asyncio.Task[Any]] = set()
        self._wishes: dict[User, Wish] = {}
        self._asking: asyncio.Task[dict[User, RefusedError]] | None = None

    async def finished(self) -> bool:
        """Wait a moment for the changes in hand, and say whether there were any."""
        if not self._under_way:
            return False
        await asyncio.wait(self._under_way, timeout=LONGEST_WAIT)
        return True

    def announce(self, game_id: int) -> None:
        self._track(self._runtime.spawn(self._announce(game_id)))

    async def play_again(self, user: User, wish: Wish) -> None:
        """Those who ask at the same moment share a transaction."""
        self._wishes[user] = wish
        self._asking = self._asking or self._track(asyncio.create_task(self._ask()))
        if refusal := (await asyncio.shield(self._asking)).get(user):
            raise refusal

    async def _announce(self, game_id: int) -> None:
        def work(known: Snapshot) -> tuple[Taken, None]:
            if (table := outcomes.announce(game_id)) is None:
                return None, None
            return snapshot.take(table, list(table.seats.all()), known), None

        await self._change(work)

    async def _ask(self) -> dict[User, RefusedError]:
        await asyncio.sleep(0)
        wishes, self._wishes, self._asking = self._wishes, {}, None

        def work(known: Snapshot) -> tuple[Taken, dict[User, RefusedError]]:
            table, seats, refusals = dealing.ask_again(Table(pk=known.id), wishes)
            return snapshot.take(table, seats, known), refusals

        return await self._change(work)

    async def _change(self, work: Callable[[Snapshot], tuple[Taken, T]]) -> T:
        taken, answer = await self._runtime.run_queued(lambda: work(self._log.table))
        if taken:
            await self._log.adopt(*taken)
        return answer

    def _track(self, task: asyncio.Task[T]) -> asyncio.Task[T]:
        self._under_way.add(task)
        task.add_done_callback(self._under_way.discard)
        return task
