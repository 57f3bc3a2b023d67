"""A table read out of the database as plain values, with no secret among them."""

from __future__ import annotations

import logging
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db import Error as DatabaseError

from accounts.models import User
from lounge.tables import hooks
from lounge.tables.games import log
from lounge.tables.games.state import Entry, GameState
from lounge.tables.models import Game, Player, Table
from lounge.tables.seating import dealing
from whot import Rules
from whot.shuffle import commitment

logger = logging.getLogger(__name__)


class PlayerInfo(NamedTuple):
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
    local_words: bool | None
    host: bool
    ready: bool
    has_cut: bool
    may_start_from: float
    may_set_rules: bool


@dataclass(frozen=True, slots=True, eq=False)
class GameInfo:
    """What does not change as a game is played. It is compared by identity, which is quick."""

    id: int
    key: str
    public: bool
    rules: Rules
    rules_name: str
    preset_slug: str
    house_level: str
    players: tuple[PlayerInfo, ...]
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
    theme: hooks.Theme
    preset_name: str
    preset_slug: str
    preset_rules: Rules
    rules: Rules
    """Those of the next deal."""
    rules_name: str
    rules_digest: str
    house_level: str
    local_words: bool
    next_hash: str
    deal_at: float | None
    sitters: tuple[Sitter, ...]
    removed: tuple[tuple[int, str], ...]
    """The id and name of each person whom the host has removed."""
    game: GameInfo | None

    def sitter(self, user_id: int | None) -> Sitter | None:
        return next((sitter for sitter in self.sitters if sitter.user_id == user_id), None)

    def says_local_words(self, user_id: int | None) -> bool:
        """Whether this viewer reads ball, angle and carpet. A player's own choice comes first."""
        sitter = self.sitter(user_id)
        return self.local_words if not sitter or sitter.local_words is None else sitter.local_words


def catch_up(
    code: str, known: Snapshot | None, state: GameState | None
) -> tuple[Snapshot, GameState | None]:
    """The table and its game as the database has them now, reading only what is not known."""
    tables = Table.objects.select_related("preset", "game__preset").filter(code=code)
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
        state = GameState.dealt(table.game, [not player.house for player in snapshot.game.players])
    assert state is not None
    if not state.ending:
        state = replay(state, log.read(snapshot.game.id, after=state.seq))
    return snapshot, state


def load_all(codes: set[str]) -> dict[str, tuple[Snapshot, GameState | None]]:
    """As `catch_up` with nothing known, in five queries for any number of tables.

    A table that cannot be read is left out, so that it spoils no other.
    """
    tables = Table.objects.select_related("preset", "game__preset").filter(code__in=codes)
    tables = tables.prefetch_related("seats", "barred")
    game_ids = [table.game_id for table in tables if table.game_id]
    players = defaultdict(list)
    for player in Player.objects.filter(game__in=game_ids).select_related("user", "house"):
        players[player.game_id].append(player)
    entries, loaded = log.read_all(game_ids), {}
    for table in tables:
        try:
            snapshot, state = _read_table(table, None, players[table.game_id or 0]), None
            if table.game and snapshot.game:
                dealt = GameState.dealt(
                    table.game, [not one.house for one in snapshot.game.players]
                )
                state = replay(dealt, entries[table.game.pk])
        except DatabaseError:
            raise
        except Exception:
            continue
        loaded[table.code] = snapshot, state
    return loaded


def replay(state: GameState, entries: list[Entry]) -> GameState:
    for entry in entries:
        state = state.after(entry)
    return state


def read_game(game: Game, players: Sequence[Player] = ()) -> GameInfo:
    dealt_in = tuple(
        PlayerInfo(player.seat, player.user_id, player.name, player.avatar, not player.is_person)
        for player in players or game.players.select_related("user", "house")
    )
    return GameInfo(
        id=game.pk,
        key=game.key,
        public=game.public,
        rules=game.rules,
        rules_name=game.rules_name,
        preset_slug=game.preset.slug if game.preset else "",
        house_level=game.house_level,
        players=dealt_in,
        names=tuple(player.name for player in dealt_in),
        hash=commitment(game.secret),
        cuts=tuple(game.cuts),
        revealed_secret=game.secret if game.ended_at else "",
        notes=_notes(game) if game.announced or game.failed_announcements else (),
    )


def _read_table(table: Table, known: Snapshot | None, players: Sequence[Player] = ()) -> Snapshot:
    if known and known.version < table.touched:
        known = None
    game = known.game if known and known.game and known.game.id == table.game_id else None
    seats = list(table.seats.all())
    people = (
        {one.user_id: (one.name, one.avatar, one.guest, one.local_words) for one in known.sitters}
        if known
        else {}
    )
    people |= {one.user.pk: _person(one.user) for one in players if one.user}
    if unknown := {seat.user_id for seat in seats} - people.keys():
        users = User.objects.filter(pk__in=unknown)
        people |= {user.pk: _person(user) for user in users}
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
        theme=known.theme if known else hooks.theme(table),
        preset_name=table.preset.name,
        preset_slug=table.preset.slug,
        preset_rules=table.usual_rules,
        rules=table.rules,
        rules_name=table.rules_name,
        rules_digest=table.rules_digest,
        house_level=table.house_level,
        local_words=table.local_words,
        next_hash=commitment(table.next_secret),
        deal_at=table.deal_at.timestamp() if table.deal_at else None,
        sitters=sitters,
        removed=known.removed if known else tuple((one.pk, one.name) for one in table.barred.all()),
        game=game or (read_game(table.game, players) if table.game else None),
    )


def _person(user: User) -> tuple[str, str, bool, bool | None]:
    return user.name, user.avatar, user.is_guest, user.local_words


def _notes(game: Game) -> tuple[hooks.Note, ...]:
    notes: list[hooks.Note] = []
    for write in hooks.note_writers:
        try:
            notes += write(game)
        except Exception:
            logger.exception("A note on game %s could not be written", game.pk)
    return tuple(notes)
