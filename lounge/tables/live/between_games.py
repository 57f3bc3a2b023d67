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
from lounge.tables.seating.dealing import RematchRequest

T = TypeVar("T")

LONGEST_WAIT = 2


class BetweenGames:
    def __init__(self, runtime: Runtime, table_id: int) -> None:
        self._runtime, self._table_id = runtime, table_id
        self._under_way: set[asyncio.Task[Any]] = set()
        self._requests: dict[User, RematchRequest] = {}
        self._asking: asyncio.Task[dict[User, RefusedError]] | None = None

    async def wait(self) -> bool:
        """Wait briefly for any announcement or rematch in progress. Return whether there was."""
        if not self._under_way:
            return False
        await asyncio.wait(self._under_way, timeout=LONGEST_WAIT)
        return True

    def announce(self, game_id: int) -> None:
        self._track(self._runtime.spawn(self._runtime.run_queued(outcomes.announce, game_id)))

    async def play_again(self, user: User, request: RematchRequest) -> None:
        """Requests that arrive in the same turn of the event loop share one transaction."""
        self._requests[user] = request
        self._asking = self._asking or self._track(asyncio.create_task(self._ask()))
        if refusal := (await asyncio.shield(self._asking)).get(user):
            raise refusal

    async def _ask(self) -> dict[User, RefusedError]:
        await asyncio.sleep(0)
        requests, self._requests, self._asking = self._requests, {}, None
        return await self._runtime.run_queued(dealing.ask_again, Table(pk=self._table_id), requests)

    def _track(self, task: asyncio.Task[T]) -> asyncio.Task[T]:
        self._under_way.add(task)
        task.add_done_callback(self._under_way.discard)
        return task
