"""Does what the clock says is due at one table, and keeps the log told of who is connected."""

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
from lounge.tables.models import Move
from lounge.tables.values.entries import Happening

logger = logging.getLogger(__name__)

RETRY_SECONDS = 1
FAULT_RETRY_SECONDS = 30
# A process without the player's socket lets the one that has it judge the timeout first.
DEFER_SECONDS = 1.5
# After a start or a crowd, a browser may be this long in making its next attempt.
RETURN_SECONDS = 15
# A flood that never ends must not stop a game for good.
LONGEST_HOLD = 120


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
        self._rings_at = 0.0
        self._held_step: int | None = None
        self._renewed_step: int | None = None
        self._stopped = not keeps_time

    def reschedule(self, no_sooner_than: float = 0) -> None:
        """Set the alarm for whatever is due next."""
        state = self._log.state
        due = state and self._due(state)
        self.due_at = due.at if due else None
        if self._timer and due and self._rings_at <= due.at and not self._stopped:
            return  # Most moves put the deadline back, and an alarm that rings early is set again.
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if due and not self._stopped:
            self._rings_at = max(due.at, time.time() + no_sooner_than)
            self._timer = self._runtime.loop.call_later(self._rings_at - time.time(), self._ring)

    def stop(self) -> None:
        self._stopped = True
        self.reschedule()

    def changed_connections(self) -> list[tuple[int, Happening]]:
        """The users whose connection the log has wrong, each with the entry that puts it right."""
        connections, log = self._connections, self._log
        if not (log.state and log.table.game):
            return []
        # That someone is online is news after a drop, to other processes, and to a game that
        # must pause if they are not back after a restart.
        is_news = self._runtime.bus.shared or log.state.alone
        wrong = ("offline", "unknown") if is_news else ("offline",)
        return [(user_id, Happening.OFFLINE) for user_id in connections.take_dropped()] + [
            (player.user_id, Happening.ONLINE)
            for player, person in zip(log.table.game.players, log.state.people, strict=True)
            if person and person.connection in wrong and person.status != "left"
            if player.user_id and connections.hears(player.user_id)
        ]

    async def note_drop(self, user_id: int) -> None:
        """Someone is back from a dropped connection, perhaps before we had noticed it."""
        state = self._log.state
        # Only on their own turn does a drop that is over earn any time. The tick sees to the rest.
        if state and user_id == self._user_to_move(state):
            await self.note_connection(user_id, Happening.OFFLINE)
            await self.note_connection(user_id, Happening.ONLINE)

    async def note_connection(self, user_id: int, connection: Happening) -> None:
        def decide(state: GameState) -> Intent | None:
            seat = self._log.seat_of(user_id)
            if (
                seat is None
                or not (person := state.people[seat])
                or person.connection == connection
            ):
                return None
            return Intent(Move.By.TABLE, seat, connection)

        if self._log.in_play:
            with suppress(RefusedError):
                await self._write(decide)

    def _ring(self) -> None:
        self._timer = None
        self._runtime.spawn(self._act())

    async def _act(self) -> None:
        wait: float = 0
        try:
            state = self._log.state
            due = state and self._due(state)
            overdue = state and due and due.at <= time.time() and self._is_timeout(state, due)
            if state and due and overdue and not self._may_be_locked_out(state, due):
                # Their move may be stuck behind a hung database that nobody has noticed yet.
                await self._runtime.check_database()
            await self._write(self._decide)
            if self._log.state is state and state and state.step == self._held_step:
                wait = RETRY_SECONDS
        except TryAgainError:
            wait = RETRY_SECONDS
        except Exception:
            # One game's fault must stay its own.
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
        if self._is_timeout(state, due) or due.move in (Happening.ABANDON, Happening.COUNT):
            if self._runtime.database_down:
                raise TryAgainError
            if self._is_timeout(state, due) and self._may_be_locked_out(state, due):
                self._held_step = state.step
                return None
            if self._is_timeout(state, due) and self._was_let_in_late(state):
                self._renewed_step = state.step
                return Intent(Move.By.TABLE, due.seat, Happening.BACK)
            if self._has_just_dropped(state, due):
                return Intent(Move.By.TABLE, due.seat, Happening.OFFLINE)
        game = self._log.table.game
        assert game is not None
        return intents.when_due(state, due, game.house_level)

    def _is_timeout(self, state: GameState, due: clock.Due) -> bool:
        return due.by == Move.By.CLOCK and not state.covering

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
        """Whether the person to move is missing at a time when that may be the lounge's fault."""
        runtime = self._runtime
        open_since = max(runtime.awake_since, runtime.admission.crowded_at)
        until = min(open_since + RETURN_SECONDS, due.at + LONGEST_HOLD)
        return time.time() < until and not self._connections.hears(self._user_to_move(state))

    def _was_let_in_late(self, state: GameState) -> bool:
        """Whether they were kept out, and have had less than a turn since. It counts once."""
        came_at = self._connections.came_at.get(self._user_to_move(state) or 0, 0)
        after_crowd = came_at < self._runtime.admission.crowded_at + RETURN_SECONDS
        return (
            (after_crowd or state.step == self._held_step)
            and state.step != self._renewed_step
            and came_at > time.time() - (state.game.rules.turn_seconds or clock.NO_CLOCK_TURN)
        )

    def _has_just_dropped(self, state: GameState, due: clock.Due) -> bool:
        person = state.people[state.game.turn]
        if not self._is_timeout(state, due) or person is None or person.grace != "unused":
            return False
        lost = self._connections.has_lost(self._user_to_move(state))
        return lost or self._is_elsewhere(state, due)
