"""One table's timer. It makes the moves that fall due, and logs connections and drops."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from lounge.lib.errors import RefusedError, TryAgainError
from lounge.realtime.presence import Connections
from lounge.realtime.runtime import Runtime
from lounge.tables.games import clock, intents
from lounge.tables.games.intents import Intent
from lounge.tables.games.state import GameState
from lounge.tables.live.game_log import Decide, GameLog
from lounge.tables.values.entries import By, TableEvent

logger = logging.getLogger(__name__)

RETRY_SECONDS = 1
FAULT_RETRY_SECONDS = 30
# A process without the player's socket lets the one that has it judge the timeout first.
DEFER_SECONDS = 1.5
# How long a browser may take to reconnect after a restart, or after a queue of connections.
RETURN_SECONDS = 15
# The longest that a timeout is postponed, so that endless overload cannot stall a game.
LONGEST_POSTPONEMENT = 120


class Timekeeper:
    def __init__(
        self,
        runtime: Runtime,
        log: GameLog,
        connections: Connections,
        write: Callable[[Decide], Awaitable[None]],
        keeps_time: bool,
    ) -> None:
        self.due_at: float | None = None
        self._runtime, self._log, self._connections, self._write = runtime, log, connections, write
        self._timer: asyncio.TimerHandle | None = None
        self._fires_at = 0.0
        self._postponed_step: int | None = None
        self._restarted_step: int | None = None
        self._stopped = not keeps_time

    def reschedule(self, no_sooner_than: float = 0) -> None:
        """Set the timer for whatever is due next."""
        state = self._log.state
        due = state and self._due(state)
        self.due_at = due.at if due else None
        if self._timer and due and self._fires_at <= due.at and not self._stopped:
            return  # Most moves postpone the deadline. A timer that fires early is just set again.
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if due and not self._stopped:
            self._fires_at = max(due.at, time.time() + no_sooner_than)
            self._timer = self._runtime.loop.call_later(self._fires_at - time.time(), self._fire)

    def stop(self) -> None:
        self._stopped = True
        self.reschedule()

    def changed_connections(self) -> list[tuple[int, TableEvent]]:
        """The users whose logged connection status is out of date, each with the entry to log."""
        connections, log = self._connections, self._log
        if not (log.state and log.table.game):
            return []
        # To save rows, a first connection is logged only where it matters: other processes need
        # it, and so does a one-person game, which pauses if they are not back after a restart.
        log_first = self._runtime.bus.shared or log.state.alone
        wrong = ("offline", "unknown") if log_first else ("offline",)
        return [(user_id, TableEvent.OFFLINE) for user_id in connections.take_dropped()] + [
            (player.user_id, TableEvent.ONLINE)
            for player, person in zip(log.table.game.players, log.state.people, strict=True)
            if person and person.connection in wrong and person.status != "left"
            if player.user_id and connections.hears(player.user_id)
        ]

    async def note_drop(self, user_id: int) -> None:
        """Someone is back from a dropped connection, perhaps before we had noticed it."""
        state = self._log.state
        # A drop that is over earns extra time only on the user's own turn. `LiveTable.tick` logs
        # any other change.
        if state and user_id == self._user_to_move(state):
            await self.note_connection(user_id, TableEvent.OFFLINE)
            await self.note_connection(user_id, TableEvent.ONLINE)

    async def note_connection(self, user_id: int, connection: TableEvent) -> None:
        def decide(state: GameState) -> Intent | None:
            seat = self._log.seat_of(user_id)
            if (
                seat is None
                or not (person := state.people[seat])
                or person.connection == connection
            ):
                return None
            return Intent(By.TABLE, seat, connection)

        if self._log.in_play:
            with suppress(RefusedError):
                await self._write(decide)

    def _fire(self) -> None:
        self._timer = None
        self._runtime.spawn(self._act())

    async def _act(self) -> None:
        wait: float = 0
        try:
            state = self._log.state
            due = state and self._due(state)
            overdue = state and due and due.at <= time.time() and self._is_timeout(state, due)
            if state and due and overdue and not self._may_be_locked_out(state, due):
                # Check the database first: the person's move may be waiting on a hung connection.
                await self._runtime.check_database()
            await self._write(self._decide)
            if self._log.state is state and state and state.step == self._postponed_step:
                wait = RETRY_SECONDS
        except TryAgainError:
            wait = RETRY_SECONDS
        except Exception:
            # Log it and retry later, so that a bug in one game does not affect the others.
            if self._log.in_play:
                logger.exception("Table %s could not move on", self._log.table.id)
            wait = FAULT_RETRY_SECONDS
        if self._timer is None:
            self.reschedule(wait)

    def _due(self, state: GameState) -> clock.Due | None:
        due = clock.next_due(state, self._runtime.awake_since)
        if due and self._runtime.bus.shared and self._is_elsewhere(state, due):
            return due._replace(at=due.at + DEFER_SECONDS)
        return due

    def _decide(self, state: GameState) -> Intent | None:
        due = self._due(state)
        if due is None or due.at > time.time():
            return None
        if self._is_timeout(state, due) or due.move in (TableEvent.ABANDON, TableEvent.COUNT):
            if self._runtime.database_down:
                raise TryAgainError
            if self._is_timeout(state, due) and self._may_be_locked_out(state, due):
                self._postponed_step = state.step
                return None
            if self._is_timeout(state, due) and self._was_let_in_late(state):
                self._restarted_step = state.step
                return Intent(By.TABLE, due.seat, TableEvent.BACK)
            if self._has_just_dropped(state, due):
                return Intent(By.TABLE, due.seat, TableEvent.OFFLINE)
        game = self._log.table.game
        assert game is not None
        return intents.when_due(state, due, game)

    def _is_timeout(self, state: GameState, due: clock.Due) -> bool:
        return due.by == By.CLOCK and not state.timed_out

    def _user_to_move(self, state: GameState) -> int | None:
        game = self._log.table.game
        return game.players[state.game.turn].user_id if game else None

    def _is_elsewhere(self, state: GameState, due: clock.Due) -> bool:
        """Whether a timeout is for someone whom the log has online, but not on this process."""
        person = state.people[state.game.turn]
        return (
            self._is_timeout(state, due)
            and person is not None
            and person.connection == "online"
            and not self._connections.has(self._user_to_move(state))
        )

    def _may_be_locked_out(self, state: GameState, due: clock.Due) -> bool:
        """Whether the person to move may be disconnected only because of a restart or overload."""
        runtime = self._runtime
        open_since = max(runtime.awake_since, runtime.admission.crowded_at)
        until = min(open_since + RETURN_SECONDS, due.at + LONGEST_POSTPONEMENT)
        return time.time() < until and not self._connections.hears(self._user_to_move(state))

    def _was_let_in_late(self, state: GameState) -> bool:
        """Whether overload kept the person to move out for part of this turn. Once a turn."""
        came_at = self._connections.came_at.get(self._user_to_move(state) or 0, 0)
        after_crowd = came_at < self._runtime.admission.crowded_at + RETURN_SECONDS
        return (
            (after_crowd or state.step == self._postponed_step)
            and state.step != self._restarted_step
            and came_at > time.time() - (state.game.rules.turn_seconds or clock.NO_CLOCK_TURN)
        )

    def _has_just_dropped(self, state: GameState, due: clock.Due) -> bool:
        person = state.people[state.game.turn]
        if not self._is_timeout(state, due) or person is None or person.grace != "unused":
            return False
        lost = self._connections.has_lost(self._user_to_move(state))
        return lost or self._is_elsewhere(state, due)
