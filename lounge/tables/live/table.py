"""A table in this process's memory: what people, the house and the clock can do at it."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from django.utils.translation import gettext as _

import whot
from accounts.models import User
from lounge.lib.errors import RefusedError, TryAgainError
from lounge.realtime.audience import Audience
from lounge.realtime.messages import Message
from lounge.realtime.presence import Viewer
from lounge.realtime.runtime import Runtime
from lounge.rulesets import refusals
from lounge.tables.games import clock, intents
from lounge.tables.games.intents import Intent
from lounge.tables.games.state import GameState
from lounge.tables.live.between_games import BetweenGames, ResultQueue
from lounge.tables.live.game_log import Decide, GameLog
from lounge.tables.live.messages import Logged, Saved, Subscribed
from lounge.tables.live.timekeeper import Timekeeper
from lounge.tables.live.writer import Writer
from lounge.tables.screens import Kept, Screens, Snapshot
from lounge.tables.seating import dealing
from lounge.tables.seating.fairness import Cut
from lounge.tables.values.entries import By, Entry, TableEvent
from lounge.tables.values.info import TableInfo
from whot.moves import CALLS


class _HeldError(Exception):
    """The move must wait, to give someone time to call Last card."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class LiveTable:
    def __init__(
        self,
        runtime: Runtime,
        writer: Writer,
        results: ResultQueue,
        table: TableInfo,
        state: GameState | None,
        keeps_time: bool,
    ) -> None:
        self.log = GameLog(runtime, writer, table, state, self._changed)
        self.audience = Audience(runtime.spawn)
        self.timekeeper = Timekeeper(
            runtime, self.log, self.audience.connections, self.write, keeps_time
        )
        self.used_at = self._ticked_at = time.time()
        self._runtime = runtime
        self._held = asyncio.Lock()
        self._kept = Kept()
        self._between_games = BetweenGames(runtime, results, self.log)
        runtime.bus.subscribe(self.log.topic, self._on_message)
        self.log.subscribe()
        self.timekeeper.reschedule()

    def unload(self) -> None:
        self._runtime.bus.unsubscribe(self.log.topic, self._on_message)
        self._runtime.presence.topics.pop(self.audience.connections, None)
        self.timekeeper.stop()

    async def show(self) -> None:
        if self.audience.shown:
            await self.audience.show(self._screens())

    async def current(self) -> Snapshot:
        """The table as it is now. If a game has just ended, it waits for the result's notes."""
        if await self._between_games.wait():
            await self.log.catch_up()
        return self.log.snapshot()

    async def load_page(self, user_id: int | None) -> Snapshot:
        """For a full page load, the only sign of life from a browser with no JavaScript."""
        if self.log.state and self.log.state.paused:
            with suppress(TryAgainError):
                await self.submit(user_id, intents.resume_after_drop)
        return await self.current()

    async def connect(self, viewer: Viewer, *, after_drop: bool, seen: str = "") -> None:
        self.audience.add(viewer, seen)
        await self.audience.show_to(viewer, self._screens())
        if after_drop and viewer.user_id:
            await self.timekeeper.note_drop(viewer.user_id)

    async def poll(self, user_id: int | None, *, after_drop: bool) -> Snapshot:
        """The table for a page that has no socket, and asks every couple of seconds instead."""
        if user_id and self.log.seat_of(user_id) is not None:
            self.audience.connections.note_poll(user_id)
            if after_drop:
                await self.timekeeper.note_drop(user_id)
        return await self.current()

    def disconnect(self, viewer: Viewer) -> None:
        self.audience.remove(viewer, missed=self.log.seat_of(viewer.user_id) is not None)
        self.used_at = time.time()

    async def move(self, user_id: int | None, text: object, step: object) -> None:
        """Make a person's move, or raise RefusedError."""
        try:
            move = whot.Move.parse(text)
        except whot.MalformedError as error:
            raise RefusedError(refusals.words(error)) from None

        def decide(state: GameState, queued: bool = False) -> Intent:
            seat = self.log.seat_of(user_id)
            if seat is None:
                raise RefusedError(_("You are watching this game"))
            intent = intents.move(state, seat, move, step)
            # Checked under the log's lock, so that no move can slip in just after the card that
            # left someone open to a catch.
            if move not in CALLS and seat != state.game.round.exposed:
                wait = clock.held_until(state, seat) - time.time()
                if wait > 0 or (self._held.locked() and not queued):
                    raise _HeldError(wait)
            return intent

        with suppress(_HeldError):
            return await self.write(decide)
        # The lock is first come, first served, so held moves are judged in the order they came.
        async with self._held:
            while True:
                try:
                    return await self.write(partial(decide, queued=True))
                except _HeldError as held:
                    await asyncio.sleep(held.seconds)

    async def play_again(self, user: User | None, cut: Cut, rules_shown: str = "") -> None:
        sitter = self.log.table.sitter(user.pk) if user else None
        if user is None or sitter is None:
            raise RefusedError(_("Take a seat first"))
        if sitter.ready or self.log.in_play:
            raise RefusedError(_("You are in already"))
        await self._between_games.play_again(user, dealing.RematchRequest(cut, rules_shown))

    async def submit(
        self, user_id: int | None, intent: Callable[[GameState, int], Intent | None]
    ) -> None:
        """Log the result of a function from `intents`, if this user is playing in the game."""

        def decide(state: GameState) -> Intent | None:
            seat = self.log.seat_of(user_id)
            return None if seat is None else intent(state, seat)

        await self._write_if_playing(decide)

    async def leave(self, user_id: int, seat: int | None = None) -> None:
        def decide(state: GameState) -> Intent | None:
            leaving = self.log.seat_of(user_id) if seat is None else seat
            return None if leaving is None else Intent(By.PERSON, leaving, TableEvent.LEAVE)

        await self._write_if_playing(decide)

    async def stop(self) -> None:
        await self._write_if_playing(lambda _: Intent(By.STAFF, None, TableEvent.CLOSE))

    async def write(self, decide: Decide) -> None:
        state, game = await self.log.write(decide), self.log.table.game
        if state and state.ending and game:
            self._between_games.announce(game.id)

    def tick(self) -> None:
        """Runs each second, and starts whatever is due that the game's log does not schedule."""
        table, before, self._ticked_at = self.log.table, self._ticked_at, time.time()
        if topic := table.theme.presence_topic:
            self._runtime.presence.topics[self.audience.connections] = topic
        else:
            self._runtime.presence.topics.pop(self.audience.connections, None)
        if self.log.in_play and table.closed:
            self._runtime.spawn(self.stop())
        elif self.log.in_play:
            for user_id, connection in self.timekeeper.changed_connections():
                self._runtime.spawn(self.timekeeper.note_connection(user_id, connection))
        elif table.deal_at and table.deal_at <= self._ticked_at:
            self._runtime.spawn(self._deal())
        elif any(before < one.may_start_from <= self._ticked_at for one in table.sitters):
            self._runtime.spawn(self.show())

    def _screens(self) -> Screens:
        return Screens(self.log.snapshot(), self._kept)

    async def _deal(self) -> None:
        await self._runtime.database.run(dealing.deal_if_due, self.log.table.id)
        await self.log.catch_up()

    async def _write_if_playing(self, decide: Decide) -> None:
        try:
            if self.log.in_play:
                await self.write(decide)
        except TryAgainError:
            raise
        except RefusedError:
            pass  # The game ended first.

    async def _changed(self) -> None:
        self.timekeeper.reschedule()
        await self.show()

    def _on_message(self, message: Message) -> None:
        self._runtime.spawn(self._handle(message))

    async def _handle(self, message: Message) -> None:
        with suppress(TryAgainError):
            if isinstance(message, Logged):
                await self.log.on_logged(message.game, Entry(*message.entry))
            elif isinstance(message, Subscribed):
                await self.log.on_subscribed(message)
            elif isinstance(message, Saved):
                # If this process made the change, it is about to have the new version.
                await self._between_games.wait()
                if message.version > self.log.table.version:
                    await self.log.catch_up()
            elif not await self.audience.hear(message):
                await self.log.catch_up()
