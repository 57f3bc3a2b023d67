"""A game in play, as its log tells it: the engine's game, and who is there to play it."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from typing import Literal, NamedTuple

import whot
from lounge.tables.models import Game, Move
from whot.round import REMEMBERED_MOVES


class Happening(StrEnum):
    """Entries in the log that are not moves, and so never reach the engine's `play`."""

    DEAL = "deal"
    AWAY = "away"
    BACK = "back"
    LEAVE = "leave"
    ONLINE = "online"
    OFFLINE = "offline"
    ABANDON = "abandon"
    CLOSE = "close"


HAPPENINGS = frozenset(Happening)
_KEPT = 1 - REMEMBERED_MOVES


class Entry(NamedTuple):
    """A row of the log, with its time in seconds."""

    seq: int
    at: float
    seat: int | None
    move: str
    by: str


class Person(NamedTuple):
    status: Literal["here", "away", "left"] = "here"
    connection: Literal["unknown", "online", "offline"] = "unknown"
    grace: Literal["unused", "granted", "spent"] = "unused"
    """The extra time for a dropped connection. Their next own move makes it unused again."""
    missed: int = 0
    """Turns in a row that the clock has played."""
    turn_moves: int = 0
    own_moves: int = 0


class GameState(NamedTuple):
    game: whot.Game
    people: tuple[Person | None, ...]
    """None where a house player was dealt in."""
    step: int
    moved_at: float
    turn_began: float
    exposed_at: float = 0
    seq: int = 0
    covering: bool = False
    """The clock ran out, and the house is playing until the turn passes."""
    stopped: str = ""
    recent_by: tuple[str, ...] = ()
    """Who made each of the latest moves, ending with the newest. Each is one of Move.By."""
    last_seen: tuple[whot.Game, int] | None = None
    """The game and the step at which the last person went out of a match."""

    @staticmethod
    def dealt(game: Game, is_person: Sequence[bool]) -> GameState:
        at = game.dealt_at.timestamp()
        return GameState(
            game=game.deal(len(is_person)),
            people=tuple(Person() if person else None for person in is_person),
            step=game.first_step,
            moved_at=at,
            turn_began=at,
        )

    @property
    def ending(self) -> str:
        """One of Game.Ending, or "" while the game is on."""
        if self.stopped or not self.game.over:
            return self.stopped
        return Game.Ending.STALLED if self.game.stalled else Game.Ending.WON

    @property
    def winners(self) -> tuple[int, ...]:
        """Who won the game. Cards that win after their person has left win for the house."""
        return tuple(seat for seat in self.game.winners if not self.has_left(seat))

    @property
    def people_are_out(self) -> bool:
        return all(not self.people[seat] or self.has_left(seat) for seat in self.game.still_in)

    @property
    def on_show(self) -> GameState:
        """While the house plays a match out by itself, the table stays as it was last seen."""
        if self.last_seen is None or self.ending:
            return self
        return self._replace(game=self.last_seen[0], step=self.last_seen[1])

    def has_left(self, seat: int) -> bool:
        person = self.people[seat]
        return person is not None and person.status == "left"

    def house_plays(self, seat: int) -> bool:
        person = self.people[seat]
        return person is None or person.status != "here"

    def after(self, entry: Entry) -> GameState:
        """The state once this entry is in the log. The engine's errors pass through."""
        if entry.move in HAPPENINGS:
            state = self._happened(entry)._replace(seq=entry.seq)
            counting = state.game.round.result is not None
            if state.last_seen is None and state.people_are_out and not counting:
                return state._replace(last_seen=(self.game, self.step))
            return state
        assert entry.seat is not None
        return self._moved(entry.seat, whot.Move.parse(entry.move), entry)

    def _moved(self, seat: int, move: whot.Move, entry: Entry) -> GameState:
        game = self.game.play(seat, move)
        takes_turn, people, covering = move.takes_turn, self.people, self.covering
        if person := people[seat]:
            people = self._with(seat, self._tallied(person, takes_turn, entry.by))
        if takes_turn or entry.by == Move.By.CLOCK:
            covering = entry.by == Move.By.CLOCK and game.turn == seat and not game.round.result
        return self._replace(
            game=game,
            people=people,
            seq=entry.seq,
            step=self.step + takes_turn,
            moved_at=entry.at,
            turn_began=entry.at if takes_turn else self.turn_began,
            exposed_at=entry.at if takes_turn else self.exposed_at,
            covering=covering,
            recent_by=self.recent_by if self.last_seen else (*self.recent_by[_KEPT:], entry.by),
        )

    def _tallied(self, person: Person, takes_turn: bool, by: str) -> Person:
        turn_moves = person.turn_moves + takes_turn
        if by == Move.By.PERSON:
            connection = "unknown" if person.connection == "offline" else person.connection
            return Person(
                connection=connection,
                turn_moves=turn_moves,
                own_moves=person.own_moves + takes_turn,
            )
        if by == Move.By.CLOCK and not self.covering:
            grace = "spent" if person.grace == "granted" else person.grace
            person = person._replace(missed=person.missed + 1, grace=grace)
        return person._replace(turn_moves=turn_moves)

    def _happened(self, entry: Entry) -> GameState:
        if entry.move == Happening.DEAL:
            game, at = self.game.next_round(), entry.at
            return self._replace(
                game=game, step=self.step + 1, moved_at=at, turn_began=at, covering=False
            )
        if entry.move == Happening.ABANDON:
            return self._replace(stopped=Game.Ending.ABANDONED)
        if entry.move == Happening.CLOSE:
            return self._replace(stopped=Game.Ending.CLOSED)
        assert entry.seat is not None
        if entry.move in (Happening.ONLINE, Happening.OFFLINE):
            return self._connection_changed(entry.seat, online=entry.move == Happening.ONLINE)
        return self._status_changed(entry.seat, entry)

    def _connection_changed(self, seat: int, online: bool) -> GameState:
        person = self._person(seat)
        grace = person.grace
        if not online and grace == "unused":
            grace = "granted"
        elif online and grace == "granted" and seat != self.game.turn:
            grace = "unused"  # Back before it cost them any time.
        person = person._replace(connection="online" if online else "offline", grace=grace)
        return self._replace(people=self._with(seat, person))

    def _status_changed(self, seat: int, entry: Entry) -> GameState:
        person = self._person(seat)
        if entry.move == Happening.BACK:
            person = person._replace(status="here", missed=0)
        else:
            person = person._replace(status="away" if entry.move == Happening.AWAY else "left")
        state = self._replace(people=self._with(seat, person), moved_at=entry.at)
        if seat == self.game.turn:
            state = state._replace(turn_began=entry.at, covering=False)
        if all(person.status == "left" for person in state.people if person):
            return state._replace(stopped=Game.Ending.ABANDONED)
        return state

    def _person(self, seat: int) -> Person:
        person = self.people[seat]
        assert person is not None
        return person

    def _with(self, seat: int, person: Person) -> tuple[Person | None, ...]:
        return (*self.people[:seat], person, *self.people[seat + 1 :])
