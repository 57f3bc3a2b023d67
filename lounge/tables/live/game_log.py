"""This process's copy of one table and its game. Every write to that game's log goes through it."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Awaitable, Callable

from django.db import Error as DatabaseError
from django.utils.translation import gettext as _

from lounge.lib.errors import RefusedError, TryAgainError
from lounge.realtime.runtime import Runtime
from lounge.rulesets import refusals
from lounge.tables.games import loading, log
from lounge.tables.games.intents import Intent
from lounge.tables.games.state import GameState
from lounge.tables.live import metrics
from lounge.tables.live.messages import Logged, Subscribed
from lounge.tables.live.writer import Writer
from lounge.tables.models.tables import topic_of
from lounge.tables.screens import Snapshot
from lounge.tables.values.entries import TABLE_EVENTS, Entry
from lounge.tables.values.info import TableInfo
from whot import WhotError

# Given the current state, returns what to log, or None for nothing. It may raise RefusedError.
Decide = Callable[[GameState], Intent | None]


class GameLog:
    def __init__(
        self,
        runtime: Runtime,
        writer: Writer,
        table: TableInfo,
        state: GameState | None,
        on_change: Callable[[], Awaitable[None]],
    ) -> None:
        self.table = table
        self.state = state
        self.topic = topic_of(table.code)
        self.wrote_last = False
        """Whether the newest entry came from this process."""
        self.must_reread = False
        """Whether the last commit may or may not have succeeded, so the log must be read again."""
        self._is_shared = False
        """Whether another process is known to hold this table."""
        self._runtime = runtime
        self._writer = writer
        self._on_change = on_change
        self._lock = asyncio.Lock()

    @property
    def in_play(self) -> bool:
        return self.state is not None and not self.state.ending

    @property
    def busy(self) -> bool:
        return self._lock.locked()

    def snapshot(self) -> Snapshot:
        return Snapshot(self.table, self.state, self._runtime.awake_since)

    def seat_of(self, user_id: int | None) -> int | None:
        return self.snapshot().seat_of(user_id)

    async def catch_up(self) -> None:
        async with self._lock:
            await self._read()

    async def adopt(self, known: TableInfo, table: TableInfo, dealt: GameState | None) -> None:
        """Take a table that this process has just stored, starting from `known`, with no read."""
        async with self._lock:
            if self.table is known:
                self.wrote_last = self.wrote_last and dealt is None
                self.table, self.state = table, dealt or self.state
                await self._on_change()

    def subscribe(self) -> None:
        self._runtime.bus.tell_others(self.topic, Subscribed(is_reply=False))

    async def on_subscribed(self, other: Subscribed) -> None:
        """Another process has loaded this table. Start sending it our entries, and read its own."""
        self._is_shared = True
        if not other.is_reply:
            self._runtime.bus.tell_others(self.topic, Subscribed(is_reply=True))
        await self.catch_up()

    async def on_logged(self, game_id: int, entry: Entry) -> None:
        """Apply an entry that another process committed, or read the log if we have missed any."""
        self._is_shared = True
        async with self._lock:
            game, state = self.table.game, self.state
            if not (game and state) or game.id != game_id or entry.seq > state.seq + 1:
                await self._read()
            elif entry.seq > state.seq:
                self.state, self.wrote_last = state.after(entry), False
                await self._on_change()

    async def write(self, decide: Decide) -> GameState | None:
        """Check, commit and show one entry. Return the new state, or None if nothing was logged."""
        began = time.perf_counter()
        async with self._lock:
            fresh = self.must_reread
            if fresh:
                await self._read()
            while True:
                try:
                    judged = self._judge(decide)
                except RefusedError:
                    if fresh:
                        raise
                else:
                    if judged is None:
                        return None
                    if await self._commit(*judged):
                        break
                # The entry was refused or lost the race. Our state may be stale, so read the log.
                await self._read()
                fresh = True
            row, self.state = judged
            self.wrote_last = True
            await self._on_change()
            if self._is_shared:
                self._runtime.bus.tell_others(self.topic, Logged(row.game_id, list(row.entry)))
        if row.entry.move not in TABLE_EVENTS:
            metrics.MOVES.inc()
            metrics.MOVE_SECONDS.observe(time.perf_counter() - began)
        return judged[1]

    def _judge(self, decide: Decide) -> tuple[log.Row, GameState] | None:
        game, state = self.table.game, self.state
        if game is None or state is None:
            raise RefusedError(_("The cards have not been dealt yet"))
        if state.ending:
            raise RefusedError(_("The game is over"))
        if (intent := decide(state)) is None:
            return None
        entry = Entry(state.seq + 1, time.time(), intent.seat, str(intent.move), str(intent.by))
        try:
            return log.Row(game.id, entry), state.after(entry)
        except WhotError as error:
            mover = next((one.user_id for one in game.players if one.seat == intent.seat), None)
            raise RefusedError(refusals.words(error, self.table.says_local_words(mover))) from None

    async def _commit(self, row: log.Row, after: GameState) -> bool:
        self.must_reread = True
        try:
            if after.ending:
                won = await self._runtime.database.run(log.insert_last, row, after)
            else:
                won = await self._writer.append(row)
        except DatabaseError as error:
            self._runtime.database_failed(error)
            raise TryAgainError from None
        self.must_reread = False
        return won

    async def _read(self) -> None:
        try:
            table, state = await self._runtime.database.run(
                loading.catch_up, self.table.code, self.table, self.state
            )
        except DatabaseError as error:
            self._runtime.database_failed(error)
            raise TryAgainError from None
        self.must_reread = False
        if state and state.seq and state is not self.state and not self._is_shared:
            # Another process wrote these entries without telling us, so it missed our message.
            self.subscribe()
        if table is not self.table or state is not self.state:
            self.wrote_last = self.wrote_last and state is self.state
            self.table, self.state = table, state
            await self._on_change()
