"""A table in this process's memory: what people, the house and the clock can do at it."""

from __future__ import annotations

import asyncio
import time
from contextlib import suppress
from typing import TYPE_CHECKING

import whot
from accounts.models import User
from lounge.tables import dealing, outcomes, talk
from lounge.tables.errors import RefusedError, TryAgainError
from lounge.tables.fairness import Cut
from lounge.tables.games import clock
from lounge.tables.games.snapshot import Snapshot
from lounge.tables.games.state import Entry, GameState, Happening
from lounge.tables.live.audience import Audience, Viewer
from lounge.tables.live.bus import Message
from lounge.tables.live.game_log import Decide, GameLog, Intent
from lounge.tables.live.timekeeper import Timekeeper
from lounge.tables.models import Move, Table
from lounge.tables.screens import Scene, notice
from whot.moves import LAST_CARD

if TYPE_CHECKING:
    from lounge.tables.live.floor import Floor

LISTENERS_WAIT = 2


class LiveTable:
    def __init__(self, floor: Floor, table: Snapshot, state: GameState | None) -> None:
        self.floor = floor
        self.log = GameLog(floor, table, state, self._changed)
        self.audience = Audience()
        self.timekeeper = Timekeeper(self)
        self.used_at = self._ticked_at = time.time()
        self._held = asyncio.Lock()
        self._announcing: asyncio.Task[None] | None = None
        floor.bus.subscribe(self.log.topic, self._on_message)
        self.timekeeper.wind()

    def forget(self) -> None:
        self.floor.bus.unsubscribe(self.log.topic, self._on_message)
        self.timekeeper.stop()

    def scene(self) -> Scene:
        return Scene(self.log.table, self.log.state, self.floor.awake_since)

    def seat_of(self, user_id: int | None) -> int | None:
        return self.scene().seat_of(user_id)

    async def look(self) -> Scene:
        """The table for a page, with the notes on a game that has only just ended."""
        if self._announcing and not self._announcing.done():
            await asyncio.wait([self._announcing], timeout=LISTENERS_WAIT)
            await self.log.catch_up()
        return self.scene()

    async def join(self, viewer: Viewer, *, after_drop: bool, seen: str = "") -> None:
        self.audience.add(viewer, seen)
        await self.audience.show(self.scene())
        if after_drop and viewer.user_id:
            await self.timekeeper.note_drop(viewer.user_id)

    async def poll(self, user_id: int | None, *, after_drop: bool) -> Scene:
        """The table for a page that has no socket, and asks every couple of seconds instead."""
        if user_id and self.seat_of(user_id) is not None:
            self.audience.note_poll(user_id)
            if after_drop:
                await self.timekeeper.note_drop(user_id)
        return await self.look()

    def part(self, viewer: Viewer) -> None:
        self.audience.remove(viewer, seated=self.seat_of(viewer.user_id) is not None)
        self.used_at = time.time()

    async def move(self, user_id: int | None, text: object, step: object) -> None:
        """Make a person's move, or raise RefusedError."""
        try:
            move = whot.Move.parse(text)
        except whot.MalformedError as error:
            raise RefusedError(str(error)) from None

        def decide(state: GameState) -> Intent:
            seat = self.seat_of(user_id)
            if seat is None:
                raise RefusedError("You are watching this game")
            if move != LAST_CARD and not _is_step(step, state):
                raise RefusedError("The table had moved on, so that tap was dropped")
            return Intent(Move.By.PERSON, seat, str(move))

        if move == LAST_CARD or not self._must_queue(user_id):
            await self.write(decide)
            return
        # The lock is first come, first served, so held moves are judged in the order they came.
        async with self._held:
            state, seat = self.log.state, self.seat_of(user_id)
            if state and seat is not None and _is_step(step, state):
                await asyncio.sleep(clock.held_until(state, seat) - time.time())
            await self.write(decide)

    async def play_again(self, user: User | None, cut: Cut) -> None:
        sitter = self.log.table.sitter(user.pk) if user else None
        if user is None or sitter is None:
            raise RefusedError("Take a seat first")
        if sitter.ready or self.log.in_play:
            raise RefusedError("You are in already")
        await self.floor.in_turn(dealing.play_again, Table(pk=self.log.table.id), user, cut)

    async def come_back(self, user_id: int) -> None:
        def decide(state: GameState) -> Intent | None:
            seat = self.seat_of(user_id)
            if seat is None or not state.house_plays(seat):
                return None
            return Intent(Move.By.PERSON, seat, Happening.BACK)

        await self._write_if_playing(decide)

    async def leave(self, user_id: int, seat: int | None = None) -> None:
        def decide(state: GameState) -> Intent | None:
            leaving = self.seat_of(user_id) if seat is None else seat
            return None if leaving is None else Intent(Move.By.PERSON, leaving, Happening.LEAVE)

        await self._write_if_playing(decide)

    async def stop(self) -> None:
        await self._write_if_playing(lambda _: Intent(Move.By.STAFF, None, Happening.CLOSE))

    async def write(self, decide: Decide) -> None:
        state, game = await self.log.write(decide), self.log.table.game
        if state and state.ending and game:
            self._announcing = self.floor.spawn(self._announce(game.id))

    def tick(self) -> None:
        """Once a second: start what depends on the time of day rather than on the log."""
        table, before, self._ticked_at = self.log.table, self._ticked_at, time.time()
        if self.log.in_play and table.closed:
            self.floor.spawn(self.stop())
        elif self.log.in_play:
            for user_id, line in self.timekeeper.changed_lines():
                self.floor.spawn(self.timekeeper.note_line(user_id, line))
        elif table.deal_at and table.deal_at <= self._ticked_at:
            self.floor.spawn(self._deal())
        elif any(before < one.may_start_from <= self._ticked_at for one in table.sitters):
            self.floor.spawn(self.audience.show(self.scene()))

    async def _deal(self) -> None:
        await self.floor.database.run(dealing.deal_if_due, self.log.table.id)
        await self.log.catch_up()

    def _must_queue(self, user_id: int | None) -> bool:
        state, seat = self.log.state, self.seat_of(user_id)
        if state is None or seat is None or seat == state.game.round.exposed:
            return False
        return self._held.locked() or clock.held_until(state, seat) > time.time()

    async def _write_if_playing(self, decide: Decide) -> None:
        try:
            if self.log.in_play:
                await self.write(decide)
        except TryAgainError:
            raise
        except RefusedError:
            pass  # The game ended first.

    async def _announce(self, game_id: int) -> None:
        await self.floor.in_turn(outcomes.announce, game_id)

    async def _changed(self) -> None:
        self.timekeeper.wind()
        await self.audience.show(self.scene())

    def _on_message(self, message: Message) -> None:
        self.floor.spawn(self._hear(message))

    async def _hear(self, message: Message) -> None:
        with suppress(TryAgainError):
            if "entry" in message:
                await self.log.hear(message["game"], Entry(*message["entry"]))
            elif "said" in message:
                await self.audience.tell(talk.bubble(**message["said"]))
            elif "notice" in message:
                await self.audience.tell(notice(message["notice"]), only=message["user_id"])
            elif "hang_up" in message:
                for viewer in list(self.audience.shown):
                    viewer.hang_up()
            else:
                await self.log.catch_up()


def _is_step(step: object, state: GameState) -> bool:
    # A form sends it as text and a script may send a number.
    return step == str(state.step) or (type(step) is int and step == state.step)
