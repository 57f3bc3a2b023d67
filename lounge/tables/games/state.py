"""The state that a game's log adds up to: the engine's game, and each person's status."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

import whot
from lounge.tables.values.entries import SPEEDS, TABLE_EVENTS, By, Ending, Entry, Speed, TableEvent
from whot.round import REMEMBERED_MOVES

if TYPE_CHECKING:
    from lounge.tables.models import Game


_RECENT_FROM = 1 - REMEMBERED_MOVES


class Person(NamedTuple):
    status: Literal["here", "away", "left"] = "here"
    connection: Literal["unknown", "online", "offline"] = "unknown"
    grace: Literal["unused", "granted", "spent"] = "unused"
    """The extra time for a dropped connection. Their next own move makes it unused again."""
    missed: int = 0
    """Turns in a row that the clock has played."""
    turn_moves: int = 0
    own_moves: int = 0
    speed: str = ""
    """Empty unless they have chosen one."""


class GameState(NamedTuple):
    game: whot.Game
    people: tuple[Person | None, ...]
    """None where a house player was dealt in."""
    step: int
    moved_at: float
    turn_began: float
    exposed_at: float = 0
    seq: int = 0
    timed_out: bool = False
    """The clock ran out, and the house is playing until the turn passes."""
    stopped: str = ""
    recent_by: tuple[str, ...] = ()
    """Who made each of the latest moves, ending with the newest. Each is one of By."""
    frozen_at: tuple[whot.Game, int] | None = None
    """The game and step when the last person was knocked out. Screens stay there until the end."""
    paused: Literal["", "asked", "dropped"] = ""
    waits_a_day: bool = False
    """Whether an idle game is kept for a day. It is, for one person at a private table."""
    time_limit: int | None = None
    """The seconds that a round may last, in a game that others are waiting on."""
    round_began: float = 0
    dropped_at: float = 0
    """When a connection last dropped."""

    @staticmethod
    def dealt(game: Game, is_person: Sequence[bool]) -> GameState:
        speeds = game.speeds or [""] * len(is_person)
        people = tuple(
            Person(speed=speed) if person else None
            for person, speed in zip(is_person, speeds, strict=True)
        )
        at, step = game.dealt_at.timestamp(), game.first_step
        state = GameState.begun(game.deal(len(people)), people, step, at)
        return state._replace(waits_a_day=game.waits_a_day, time_limit=game.time_limit)

    @staticmethod
    def begun(
        game: whot.Game, people: tuple[Person | None, ...], step: int, at: float
    ) -> GameState:
        return GameState(game, people, step, moved_at=at, turn_began=at, round_began=at)

    @property
    def alone(self) -> bool:
        """Whether just one person was dealt in. Only such a game pauses."""
        return self.people.count(None) == len(self.people) - 1

    @property
    def speed(self) -> str:
        """The slowest that anyone at the table wants, so that nobody is hurried."""
        seats = [seat for seat, one in enumerate(self.people) if one and one.status != "left"]
        return min(map(self.speed_of, seats), key=SPEEDS.index, default=Speed.INSTANT)

    @property
    def ending(self) -> str:
        """One of Ending, or "" while the game is on."""
        if self.stopped or not self.game.over:
            return self.stopped
        return Ending.STALLED if self.game.stalled else Ending.WON

    @property
    def winners(self) -> tuple[int, ...]:
        """Who won the game. Cards that win after their person has left win for the house."""
        return tuple(seat for seat in self.game.winners if not self.has_left(seat))

    @property
    def people_are_out(self) -> bool:
        return all(not self.people[seat] or self.has_left(seat) for seat in self.game.still_in)

    @property
    def as_shown(self) -> GameState:
        """The state that screens show. It stays frozen while the house finishes a match alone."""
        if self.frozen_at is None or self.ending:
            return self
        return self._replace(game=self.frozen_at[0], step=self.frozen_at[1])

    def speed_of(self, seat: int) -> str:
        return self._person(seat).speed or (Speed.BRISK if self.alone else Speed.RELAXED)

    def has_left(self, seat: int) -> bool:
        person = self.people[seat]
        return person is not None and person.status == "left"

    def house_plays(self, seat: int) -> bool:
        person = self.people[seat]
        return person is None or person.status != "here"

    def after(self, entry: Entry) -> GameState:
        """The state once this entry is in the log. The engine's errors pass through."""
        if entry.move in TABLE_EVENTS:
            state = self._after_event(entry)._replace(seq=entry.seq)
            counting = state.game.round.result is not None
            if state.frozen_at is None and state.people_are_out and not counting:
                return state._replace(frozen_at=(self.game, self.step))
            return state
        assert entry.seat is not None
        return self._moved(entry.seat, whot.Move.parse(entry.move), entry)

    def _moved(self, seat: int, move: whot.Move, entry: Entry) -> GameState:
        game = self.game.play(seat, move)
        takes_turn, people, timed_out = move.takes_turn, self.people, self.timed_out
        if person := people[seat]:
            people = self._with(seat, self._after_move(person, takes_turn, entry.by))
        if takes_turn or entry.by == By.CLOCK:
            timed_out = entry.by == By.CLOCK and game.turn == seat and not game.round.result
        return self._replace(
            game=game,
            people=people,
            seq=entry.seq,
            step=self.step + takes_turn,
            moved_at=entry.at,
            turn_began=entry.at if takes_turn else self.turn_began,
            exposed_at=entry.at if takes_turn else self.exposed_at,
            timed_out=timed_out,
            paused="",
            recent_by=self.recent_by
            if self.frozen_at
            else (*self.recent_by[_RECENT_FROM:], entry.by),
        )

    def _after_move(self, person: Person, takes_turn: bool, by: str) -> Person:
        turn_moves = person.turn_moves + takes_turn
        if by == By.PERSON:
            connection = "unknown" if person.connection == "offline" else person.connection
            return Person(
                connection=connection,
                turn_moves=turn_moves,
                own_moves=person.own_moves + takes_turn,
                speed=person.speed,
            )
        if by == By.CLOCK and not self.timed_out:
            grace = "spent" if person.grace == "granted" else person.grace
            person = person._replace(missed=person.missed + 1, grace=grace)
        return person._replace(turn_moves=turn_moves)

    def _after_event(self, entry: Entry) -> GameState:
        if entry.move == TableEvent.DEAL:
            return self._stepped(self.game.next_round(), entry.at)._replace(round_began=entry.at)
        if entry.move == TableEvent.COUNT:
            return self._stepped(self.game.count(), entry.at)
        if entry.move == TableEvent.PAUSE:
            return self._replace(paused="asked", moved_at=entry.at)
        if entry.move == TableEvent.RESUME:
            return self._resumed(entry.at)
        if entry.move == TableEvent.ABANDON:
            return self._replace(stopped=Ending.ABANDONED)
        if entry.move == TableEvent.CLOSE:
            return self._replace(stopped=Ending.CLOSED)
        assert entry.seat is not None
        if entry.move in (TableEvent.ONLINE, TableEvent.OFFLINE):
            return self._connection_changed(entry.seat, entry.move == TableEvent.ONLINE, entry.at)
        if entry.move in SPEEDS:
            person = self._person(entry.seat)._replace(speed=entry.move)
            return self._replace(people=self._with(entry.seat, person))
        return self._status_changed(entry.seat, entry)

    def _stepped(self, game: whot.Game, at: float) -> GameState:
        return self._replace(
            game=game, step=self.step + 1, moved_at=at, turn_began=at, timed_out=False, paused=""
        )

    def _resumed(self, at: float) -> GameState:
        """Restart every timer. Each connection is unknown until that person is next heard from."""
        people = tuple(one and one._replace(connection="unknown") for one in self.people)
        return self._replace(people=people, paused="", moved_at=at, turn_began=at, exposed_at=at)

    def _connection_changed(self, seat: int, online: bool, at: float) -> GameState:
        person = self._person(seat)._replace(connection="online" if online else "offline")
        state = self if online else self._replace(dropped_at=at)
        if self.alone:
            if online and self.paused == "dropped":
                state = state._resumed(at)
            elif not online and not self.paused:
                state = state._replace(paused="dropped", moved_at=at)
        elif not online and person.grace == "unused":
            person = person._replace(grace="granted")
        elif online and person.grace == "granted" and seat != self.game.turn:
            person = person._replace(grace="unused")  # Back before it cost them any time.
        return state._replace(people=self._with(seat, person))

    def _status_changed(self, seat: int, entry: Entry) -> GameState:
        person = self._person(seat)
        if entry.move == TableEvent.BACK:
            person = person._replace(status="here", missed=0)
        else:
            person = person._replace(status="away" if entry.move == TableEvent.AWAY else "left")
        state = self._replace(people=self._with(seat, person), moved_at=entry.at, paused="")
        if seat == self.game.turn:
            state = state._replace(turn_began=entry.at, timed_out=False)
        if all(person.status == "left" for person in state.people if person):
            return state._replace(stopped=Ending.ABANDONED)
        return state

    def _person(self, seat: int) -> Person:
        person = self.people[seat]
        assert person is not None
        return person

    def _with(self, seat: int, person: Person) -> tuple[Person | None, ...]:
        return (*self.people[:seat], person, *self.people[seat + 1 :])
