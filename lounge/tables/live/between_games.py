"""Announcing a game that has ended, and asking to play again.

Each is one trip to a thread, which comes back with the table as it stored it. On a busy event loop,
another trip to read the table would take as long again. If the table cannot be had that way, the
message that follows every change has it read as usual.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Mapping, Sized
from typing import Any, TypeVar

from accounts.models import User
from lounge.lib.errors import RefusedError
from lounge.lib.queues import AsyncQueue
from lounge.realtime.database import Database
from lounge.realtime.runtime import LONGEST_TURN, Runtime
from lounge.tables.games import loading, outcomes
from lounge.tables.games.state import GameState
from lounge.tables.live.game_log import GameLog
from lounge.tables.live.writer import MANY_TABLES
from lounge.tables.models import Table
from lounge.tables.seating import dealing
from lounge.tables.seating.dealing import RematchRequest
from lounge.tables.values.info import TableInfo

T = TypeVar("T")
Refusals = dict[User, RefusedError]

LONGEST_WAIT = 2


class ResultQueue:
    """Where all of a process's announcements and rematches wait.

    A busy thread leaves the event loop little of the GIL, so results go ahead of moves. With many
    tables that would hold up too many moves. The loop then starts each piece of work only after
    the last, so results slow down as it falls behind.
    """

    def __init__(self, database: Database, tables: Sized) -> None:
        self._database, self._tables = database, tables
        self._queue = AsyncQueue(lambda: 1)

    async def run(self, work: Callable[..., T], *arguments: object) -> T:
        if len(self._tables) < MANY_TABLES:
            return await self._database.run_apart(work, *arguments)
        with await self._queue.turn() as turn:
            turn.close_after(LONGEST_TURN)
            return await self._database.run_apart(work, *arguments)


class BetweenGames:
    def __init__(self, runtime: Runtime, results: ResultQueue, log: GameLog) -> None:
        self._runtime, self._results, self._log = runtime, results, log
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
        if table := await self._results.run(_announced, game_id, known):
            await self._log.adopt(known, table, None)

    async def _ask(self) -> Refusals:
        # So the result's notes are shown before the next deal takes their place.
        if not await self.wait():
            await asyncio.sleep(0)
        requests, self._requests, self._asking = self._requests, {}, None
        known = self._log.table
        refusals, table, dealt = await self._results.run(_asked, requests, known)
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
