"""Loading a table and its game from the database as plain values, which hold no secret."""

from __future__ import annotations

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from django.conf import settings
from django.db import Error as DatabaseError
from django.utils import translation

from accounts.models import User
from lounge.lib.languages import Words
from lounge.tables import signals
from lounge.tables.games import log
from lounge.tables.games.state import GameState
from lounge.tables.kinds import is_sealed_from, kind_of
from lounge.tables.models import Game, Player, Table
from lounge.tables.seating import dealing
from lounge.tables.values.entries import Entry
from lounge.tables.values.extras import ResultNote
from lounge.tables.values.info import FORMER, GameInfo, PlayerInfo, Sitter, TableInfo
from whot.shuffle import commitment

logger = logging.getLogger(__name__)

Extra = TypeVar("Extra")


def catch_up(
    code: str, known: TableInfo | None, state: GameState | None
) -> tuple[TableInfo, GameState | None]:
    """The table and its game as stored now. Only what changed since `known` and `state` is read."""
    tables = Table.objects.select_related("preset", "game__preset").filter(code=code)
    if known is None:
        table: Table | None = tables.get()
    else:
        table = next(iter(tables.filter(version__gt=known.version)), None)
    info = read_table(table, known) if table else known
    assert info is not None
    if info.game is None:
        return info, None
    is_new = not (known and known.game and known.game.id == info.game.id)
    if is_new and table and table.game:
        state = dealt(table.game, info.game)
    assert state is not None
    if state.ending:
        return info, state
    if table and table.game:
        return info, replay(state, log.read(table.game, after=state.seq))
    # The table's version is unchanged, so its game is not yet announced and cannot be packed.
    return info, replay(state, log.read_rows([info.game.id], state.seq)[info.game.id])


def load_all(codes: set[str]) -> dict[str, tuple[TableInfo, GameState | None]]:
    """As `catch_up` with nothing known, in five queries for any number of tables.

    A table that cannot be read is left out, so that it spoils no other.
    """
    tables = Table.objects.select_related("preset", "game__preset").filter(code__in=codes)
    tables = tables.prefetch_related("seats", "barred")
    game_ids = [table.game_id for table in tables if table.game_id]
    players = defaultdict(list)
    for player in Player.objects.filter(game__in=game_ids).select_related("user", "house"):
        players[player.game_id].append(player)
    entries, loaded = log.read_all([table.game for table in tables if table.game]), {}
    for table in tables:
        try:
            if table.game:
                table.game.dealt_in = players[table.game.pk]
            info, state = read_table(table, None), None
            if table.game and info.game:
                state = replay(dealt(table.game, info.game), entries[table.game.pk])
        except DatabaseError:
            raise
        except Exception:
            continue
        loaded[table.code] = info, state
    return loaded


def replay(state: GameState, entries: list[Entry]) -> GameState:
    for entry in entries:
        state = state.after(entry)
    return state


def read_game(game: Game) -> GameInfo:
    dealt_in = tuple(map(_player, game.dealt_in))
    announced = game.announced or game.failed_announcements
    return GameInfo(
        id=game.pk,
        key=game.key,
        public=game.public,
        rules=game.rules,
        rules_name=game.rules_name,
        preset_slug=game.preset.slug if game.preset else "",
        house_level=game.house_level,
        house_edition=game.house_edition,
        players=dealt_in,
        hash=commitment(game.secret),
        cuts=tuple(game.cuts),
        revealed_secret=game.secret if game.ended_at and not game.sealed else "",
        notes=_notes(game) if announced else (),
        buttons=_or_nothing(kind_of(game.table).buttons, game) if announced else (),
        rated=game.rated,
        prepared=game.prepared,
        sealed=all(is_sealed_from(game, player.user) for player in game.dealt_in),
        announced=game.announced,
    )


def dealt(game: Game, info: GameInfo) -> GameState:
    return GameState.dealt(game, [not player.house for player in info.players])


def _player(player: Player) -> PlayerInfo:
    return PlayerInfo(
        player.seat,
        player.user_id,
        player.name if player.house or player.user else FORMER,
        player.avatar,
        house=not player.is_person,
        guest=bool(player.user and player.user.is_guest),
        house_id=player.house_id,
        member=player.member,
    )


def _game_at(table: Table, known: TableInfo | None) -> GameInfo | None:
    game, kept = table.game, known and known.game
    if game is None:
        return None
    if kept and kept.id == game.pk and (kept.announced or game.ended_at is None):
        return kept
    if game.preset_id == table.preset_id:
        game.preset = table.preset
    game.table = table
    return read_game(game)


def read_table(table: Table, known: TableInfo | None) -> TableInfo:
    # Everybody is shown this, so none of it may take the language of whoever caused the read.
    with translation.override(settings.LANGUAGE_CODE):
        return _read_table(table, known)


def _read_table(table: Table, known: TableInfo | None) -> TableInfo:
    if known and known.version < table.touched:
        known = None
    game, kind = _game_at(table, known), kind_of(table)
    seats = list(table.seats.all())
    people = (
        {one.user_id: (one.name, one.avatar, one.guest, one.local_words) for one in known.sitters}
        if known
        else {}
    )
    if table.game and not known:
        people |= {one.user.pk: _person(one.user) for one in table.game.dealt_in if one.user}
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
            may_start_from=dealing.may_start_from(table, seat, seats).timestamp(),
            may_set_rules=table.lets_set_rules(seat.user_id),
        )
        for seat in seats
        if seat.user_id in people
    )
    return TableInfo(
        id=table.pk,
        version=table.version,
        code=table.code,
        name=table.name,
        size=table.size,
        public=table.public,
        closed=table.closed_at is not None,
        why_cleared=table.why_cleared and Words(table.get_why_cleared_display),
        theme=known.theme if known else kind.theme(),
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
        game=game,
        rated=table.may_be_rated,
        one_game=kind.one_game,
    )


def _person(user: User) -> tuple[str, str, bool, bool | None]:
    return user.name, user.avatar, user.is_guest, user.local_words


def _notes(game: Game) -> tuple[ResultNote, ...]:
    """The notes that apps add at every table, followed by those of this table's kind."""
    notes: tuple[ResultNote, ...] = ()
    for _, answer in signals.notes_wanted.send_robust(Game, game=game):
        if not isinstance(answer, Exception):
            notes += _or_nothing(iter, answer)
    return notes + _or_nothing(kind_of(game.table).notes, game)


def _or_nothing(write: Callable[[Any], Iterable[Extra]], source: Any) -> tuple[Extra, ...]:
    """Call `write`, and log any error: one app's failure must not hide the game's result."""
    try:
        return tuple(write(source))
    except Exception:
        logger.exception("Part of a game's result could not be written")
        return ()
