"""Does what the clock says is due at one table, and keeps the log told of who is connected."""

from __future__ import annotations

import asyncio
import logging
import time
from contextlib import suppress
from typing import TYPE_CHECKING

from lounge.tables.errors import RefusedError, TryAgainError
from lounge.tables.games import clock
from lounge.tables.games.state import GameState, Happening
from lounge.tables.live.game_log import Intent
from lounge.tables.models import Move
from whot import house

if TYPE_CHECKING:
    from lounge.tables.live.table import LiveTable

logger = logging.getLogger(__name__)

RETRY_SECONDS = 1
FAULT_RETRY_SECONDS = 30
# A process without the player's socket lets the one that has it judge the timeout first.
DEFER_SECONDS = 1.5


class Timekeeper:
    def __init__(self, table: LiveTable) -> None:
        self.due_at: float | None = None
        self._table = table
        self._timer: asyncio.TimerHandle | None = None
        self._rings_at = 0.0
        self._stopped = not table.floor.keeps_time

    def wind(self, no_sooner_than: float = 0) -> None:
        """Set the alarm for whatever is due next."""
        state = self._table.log.state
        due = state and self._due(state)
        self.due_at = due.at if due else None
        if self._timer and due and self._rings_at <= due.at and not self._stopped:
            return  # Most moves put the deadline back, and an alarm that rings early is set again.
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if due and not self._stopped:
            self._rings_at = max(due.at, time.time() + no_sooner_than)
            self._timer = self._table.floor.loop.call_later(
                self._rings_at - time.time(), self._ring
            )

    def stop(self) -> None:
        self._stopped = True
        self.wind()

    def changed_lines(self) -> list[tuple[int, Happening]]:
        """The users whose connection the log has wrong, each with the entry that puts it right."""
        audience, log = self._table.audience, self._table.log
        if not (log.state and log.table.game):
            return []
        # That someone is online is news only after a drop, or to other processes.
        wrong = ("offline", "unknown") if self._table.floor.bus.shared else ("offline",)
        return [(user_id, Happening.OFFLINE) for user_id in audience.take_dropped()] + [
            (face.user_id, Happening.ONLINE)
            for face, person in zip(log.table.game.faces, log.state.people, strict=True)
            if person and person.line in wrong and person.status != "left"
            if face.user_id and audience.hears(face.user_id)
        ]

    async def note_drop(self, user_id: int) -> None:
        """Someone is back from a dropped connection, perhaps before we had noticed it."""
        await self.note_line(user_id, Happening.OFFLINE)
        await self.note_line(user_id, Happening.ONLINE)

    async def note_line(self, user_id: int, line: Happening) -> None:
        def decide(state: GameState) -> Intent | None:
            seat = self._table.seat_of(user_id)
            if seat is None or not (person := state.people[seat]) or person.line == line:
                return None
            return Intent(Move.By.TABLE, seat, line)

        if self._table.log.in_play:
            with suppress(RefusedError):
                await self._table.write(decide)

    def _ring(self) -> None:
        self._timer = None
        self._table.floor.spawn(self._act())

    async def _act(self) -> None:
        wait: float = 0
        try:
            state = self._table.log.state
            due = state and self._due(state)
            if state and due and due.at <= time.time() and self._is_timeout(state, due):
                # Their move may be stuck behind a hung database that nobody has noticed yet.
                await self._table.floor.check_database()
            await self._table.write(self._decide)
        except TryAgainError:
            wait = RETRY_SECONDS
        except Exception:
            # One game's fault must stay its own.
            if self._table.log.in_play:
                logger.exception("Table %s could not move on", self._table.log.table.id)
            wait = FAULT_RETRY_SECONDS
        if self._timer is None:
            self.wind(wait)

    def _due(self, state: GameState) -> clock.Due | None:
        due = clock.next_due(state, self._table.floor.awake_since)
        if due and self._table.floor.bus.shared and self._is_elsewhere(state, due):
            return due._replace(at=due.at + DEFER_SECONDS)
        return due

    def _decide(self, state: GameState) -> Intent | None:
        due = self._due(state)
        if due is None or due.at > time.time():
            return None
        if self._is_timeout(state, due) or due.move == Happening.ABANDON:
            if self._table.floor.database_down:
                raise TryAgainError
            if self._has_just_dropped(state, due):
                return Intent(Move.By.TABLE, due.seat, Happening.OFFLINE)
        if due.move:
            return Intent(due.by, due.seat, due.move)
        game = self._table.log.table.game
        assert game is not None
        assert due.seat is not None
        # The host's choice of level is for opponents, not for a person's own cards.
        level = game.house_level if state.people[due.seat] is None else "normal"
        return Intent(due.by, due.seat, str(house.choose(state.game.view(due.seat), level)))

    def _is_timeout(self, state: GameState, due: clock.Due) -> bool:
        return due.by == Move.By.CLOCK and not state.covering

    def _user_to_move(self, state: GameState) -> int | None:
        game = self._table.log.table.game
        return game.faces[state.game.turn].user_id if game else None

    def _is_elsewhere(self, state: GameState, due: clock.Due) -> bool:
        """Whether a timeout is for someone whom the log has online, but not on this process."""
        person = state.people[state.game.turn]
        return (
            self._is_timeout(state, due)
            and person is not None
            and person.line == "online"
            and not self._table.audience.has(self._user_to_move(state))
        )

    def _has_just_dropped(self, state: GameState, due: clock.Due) -> bool:
        person = state.people[state.game.turn]
        if not self._is_timeout(state, due) or person is None or person.grace != "unused":
            return False
        lost = self._table.audience.has_lost(self._user_to_move(state))
        return lost or self._is_elsewhere(state, due)
