"""Announcing a game that has ended, and asking to play again.

Each is one trip to a thread, which comes back with the table as it stored it. On a busy event loop,
another trip to read the table would take as long again. If the table cannot be had that way, the
message that follows every change has it read as usual.
"""

from __future__ import annotations

import asyncio
from collections.abc import Mapping
from typing import Any, TypeVar

from accounts.models import User
from lounge.lib.errors import RefusedError
from lounge.realtime.runtime import Runtime
from lounge.tables.games import loading, outcomes
from lounge.tables.games.state import GameState
from lounge.tables.live.game_log import GameLog
from lounge.tables.models import Table
from lounge.tables.seating import dealing
from lounge.tables.seating.dealing import RematchRequest
from lounge.tables.values.info import TableInfo

T = TypeVar("T")
Refusals = dict[User, RefusedError]

LONGEST_WAIT = 2


class BetweenGames:
    def __init__(self, runtime: Runtime, log: GameLog) -> None:
        self._runtime, self._log = runtime, log
        self._under_way: set[asyncio.Task[Any]] = set()
        self._requests: dict[User, RematchRequest] = {}
        self._asking: asyncio.Task[Refusals] | None = None

    async def wait(self) -> bool:
        """Wait briefly for any announcement or rematch in progress. Return whether there was."""
        if not (others := self._under_way - {asyncio.current_task()}):
            return False
        await asyncio.wait(others, timeout=LONGEST_WAIT)
        return True

    def announce(self, game_id: int) -> None:
        self._track(self._runtime.spawn(self._announce(game_id)))

    async def play_again(self, user: User, request: RematchRequest) -> None:
        """Requests that arrive together, or while the table is busy, share one transaction."""
        self._requests[user] = request
        self._asking = self._asking or self._track(asyncio.create_task(self._ask()))
        if refusal := (await asyncio.shield(self._asking)).get(user):
            raise refusal

    async def _announce(self, game_id: int) -> None:
        known = self._log.table
        if table := await self._runtime.database.run_apart(_announced, game_id, known):
            await self._log.adopt(known, table, None)

    async def _ask(self) -> Refusals:
        # So the result's notes are shown before the next deal takes their place.
        if not await self.wait():
            await asyncio.sleep(0)
        requests, self._requests, self._asking = self._requests, {}, None
        known = self._log.table
        refusals, table, dealt = await self._runtime.database.run_apart(_asked, requests, known)
        if table:
            await self._log.adopt(known, table, dealt)
        return refusals

    def _track(self, task: asyncio.Task[T]) -> asyncio.Task[T]:
        self._under_way.add(task)
        task.add_done_callback(self._under_way.discard)
        return task


def _announced(game_id: int, known: TableInfo) -> TableInfo | None:
    table = outcomes.announce(game_id)
    return loading.read_table(table, known) if table and _shows(known, game_id) else None


def _asked(
    requests: Mapping[User, RematchRequest], known: TableInfo
) -> tuple[Refusals, TableInfo | None, GameState | None]:
    table, is_dealt, refusals = dealing.ask_again(Table(pk=known.id), requests)
    if not (is_dealt or _shows(known, table.game_id)):
        return refusals, None, None
    info = loading.read_table(table, known)
    dealt = loading.dealt(table.game, info.game) if is_dealt and table.game and info.game else None
    return refusals, info, dealt


def _shows(table: TableInfo, game_id: int | None) -> bool:
    return table.game is not None and table.game.id == game_id
