"""A table read out of the database as plain values, with no secret among them."""

from __future__ import annotations

import logging
from dataclasses import dataclass
from typing import NamedTuple

from accounts.models import User
from lounge.tables import dealing, hooks
from lounge.tables.games import log
from lounge.tables.games.state import Entry, GameState
from lounge.tables.models import Game, Table
from whot import Rules
from whot.shuffle import commitment

logger = logging.getLogger(__name__)


class Face(NamedTuple):
    """Somebody dealt into a game."""

    seat: int
    user_id: int | None
    name: str
    avatar: str
    house: bool


class Sitter(NamedTuple):
    """A person with a seat at the table."""

    seat: int
    user_id: int
    name: str
    avatar: str
    guest: bool
    host: bool
    ready: bool
    has_cut: bool
    may_start_from: float
    may_set_rules: bool


@dataclass(frozen=True, slots=True, eq=False)
class GameCard:
    """What does not change as a game is played. It is compared by identity, which is quick."""

    id: int
    key: str
    public: bool
    rules: Rules
    rules_name: str
    house_level: str
    faces: tuple[Face, ...]
    names: tuple[str, ...]
    hash: str
    cuts: tuple[str, ...]
    revealed_secret: str
    """Empty until the game has ended."""
    notes: tuple[hooks.Note, ...]


@dataclass(frozen=True, slots=True)
class Snapshot:
    id: int
    version: int
    code: str
    name: str
    size: int
    public: bool
    closed: bool
    notice: str
    dressing: hooks.Dressing
    preset_name: str
    preset_rules: Rules
    rules: Rules
    """Those of the next deal."""
    house_level: str
    next_hash: str
    deal_at: float | None
    sitters: tuple[Sitter, ...]
    game: GameCard | None

    def sitter(self, user_id: int | None) -> Sitter | None:
        return next((sitter for sitter in self.sitters if sitter.user_id == user_id), None)


def catch_up(
    code: str, known: Snapshot | None, state: GameState | None
) -> tuple[Snapshot, GameState | None]:
    """The table and its game as the database has them now, reading only what is not known."""
    tables = Table.objects.select_related("preset").filter(code=code)
    if known is None:
        table: Table | None = tables.get()
    else:
        table = next(iter(tables.filter(version__gt=known.version)), None)
    snapshot = _read_table(table, known) if table else known
    assert snapshot is not None
    if snapshot.game is None:
        return snapshot, None
    is_new = not (known and known.game and known.game.id == snapshot.game.id)
    if is_new and table and table.game:
        state = GameState.dealt(table.game, [not face.house for face in snapshot.game.faces])
    assert state is not None
    if not state.ending:
        state = replay(state, log.read(snapshot.game.id, after=state.seq))
    return snapshot, state


def replay(state: GameState, entries: list[Entry]) -> GameState:
    for entry in entries:
        state = state.after(entry)
    return state


def read_game(game: Game) -> GameCard:
    faces = tuple(
        Face(player.seat, player.user_id, player.name, player.avatar, not player.is_person)
        for player in game.players.select_related("user", "house")
    )
    return GameCard(
        id=game.pk,
        key=game.key,
        public=game.public,
        rules=game.rules,
        rules_name=game.rules_name,
        house_level=game.house_level,
        faces=faces,
        names=tuple(face.name for face in faces),
        hash=commitment(game.secret),
        cuts=tuple(game.cuts),
        revealed_secret=game.secret if game.ended_at else "",
        notes=_notes(game) if game.announced else (),
    )


def _read_table(table: Table, known: Snapshot | None) -> Snapshot:
    if known and known.version < table.touched:
        known = None
    game = known.game if known and known.game and known.game.id == table.game_id else None
    seats = list(table.seats.all())
    people = (
        {one.user_id: (one.name, one.avatar, one.guest) for one in known.sitters} if known else {}
    )
    if unknown := {seat.user_id for seat in seats} - people.keys():
        users = User.objects.filter(pk__in=unknown)
        people |= {user.pk: (user.name, user.avatar, user.is_guest) for user in users}
    sitters = tuple(
        Sitter(
            seat.number,
            seat.user_id,
            *people[seat.user_id],
            host=seat.user_id == table.host_id,
            ready=seat.ready,
            has_cut=bool(seat.cut),
            may_start_from=dealing.may_start_from(table, seat).timestamp(),
            may_set_rules=table.lets_set_rules(seat.user_id),
        )
        for seat in seats
        if seat.user_id in people
    )
    return Snapshot(
        id=table.pk,
        version=table.version,
        code=table.code,
        name=table.name,
        size=table.size,
        public=table.public,
        closed=table.closed_at is not None,
        notice=table.notice,
        dressing=known.dressing if known else hooks.dressing(table),
        preset_name=table.preset.name,
        preset_rules=table.preset.rules,
        rules=table.rules,
        house_level=table.house_level,
        next_hash=commitment(table.next_secret),
        deal_at=table.deal_at.timestamp() if table.deal_at else None,
        sitters=sitters,
        game=game or (read_game(table.game) if table.game else None),
    )


def _notes(game: Game) -> tuple[hooks.Note, ...]:
    notes: list[hooks.Note] = []
    for write in hooks.note_writers:
        try:
            notes += write(game)
        except Exception:
            logger.exception("A note on game %s could not be written", game.pk)
    return tuple(notes)
