"""The tables' periodic jobs. Most repair what a lost message or a crash left undone."""

from __future__ import annotations

import time
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from lounge.tables import seating
from lounge.tables.games import outcomes, positions
from lounge.tables.live.registry import TableRegistry
from lounge.tables.live.table import LiveTable
from lounge.tables.models import Game, Move, Table

SWEEP_SECONDS = 20
QUIET_AFTER = 5
UNLOAD_AFTER = 60
COMPARED_AT_ONCE = 200


async def tick(registry: TableRegistry) -> None:
    for table in registry.tables.values():
        table.tick()


async def catch_up_all(registry: TableRegistry) -> None:
    """Compare each table with the database, in case a message about it was dropped."""
    tables = iter(list(registry.tables.values()))
    while batch := {table.log.table.id: table for table in islice(tables, COMPARED_AT_ONCE)}:
        stored = await registry.runtime.database.run(_stored_positions, list(batch))
        for table_id, position in stored.items():
            log = batch[table_id].log
            # A table in the middle of a write is behind only by that write.
            if position > positions.held(log.table, log.state) and not log.busy:
                registry.runtime.spawn(log.catch_up())


async def catch_up_if_bus_lost(registry: TableRegistry) -> None:
    """While Redis is down, polling the database is the only way to learn of others' moves."""
    if registry.runtime.bus.lost:
        await catch_up_all(registry)


async def announce_if_interrupted(registry: TableRegistry) -> None:
    """For a minute after a start or an outage, retry announcements more often than `sweep` does."""
    if time.time() < registry.runtime.awake_since + 60:
        await _announce_overdue(registry)


async def sweep(registry: TableRegistry) -> None:
    """Unload idle tables, load those that have something due, and free unused seats."""
    for code, table in list(registry.tables.items()):
        if _can_unload(table):
            registry.unload(code)
            if (game := table.log.table.game) and (due_at := table.timekeeper.due_at):
                await registry.runtime.database.run(_store_due_at, game.id, due_at)
    if registry.runtime.bus.shared:
        await registry.runtime.database.run(_claim, _quiet_games(registry))
    for code in await registry.runtime.database.run(_neglected_tables):
        if code not in registry.tables:
            await registry.runtime.attempt(_load(registry, code))
    await _announce_overdue(registry)
    await registry.runtime.database.run(seating.tidy)


async def _announce_overdue(registry: TableRegistry) -> None:
    """The time is read before queueing, so as not to repeat announcements that are queued."""
    await registry.results.run(outcomes.announce_overdue, timezone.now())


async def _load(registry: TableRegistry, code: str) -> None:
    await registry.table(code)


def _can_unload(table: LiveTable) -> bool:
    now, due_at = time.time(), table.timekeeper.due_at
    if table.audience.shown or table.used_at > now - UNLOAD_AFTER:
        return False
    return due_at is None or due_at > now + UNLOAD_AFTER or not table.log.wrote_last


def _quiet_games(registry: TableRegistry) -> list[int]:
    """Games with viewers here but no recent move, which another process's sweep would load."""
    a_while_ago = time.time() - QUIET_AFTER
    return [
        game.id
        for table in registry.tables.values()
        if (game := table.log.table.game) and (state := table.log.state) and not state.ending
        if table.audience.shown and state.moved_at < a_while_ago
    ]


def _claim(game_ids: list[int]) -> None:
    """Postpone `Game.due_at`, so that other processes skip these games until our next sweep."""
    until = timezone.now() + timedelta(seconds=2.5 * SWEEP_SECONDS)
    Game.objects.filter(pk__in=game_ids, ended_at=None).update(due_at=until)


def _stored_positions(table_ids: list[int]) -> dict[int, positions.Position]:
    tables: Any = positions.tables().filter(pk__in=table_ids)
    return {
        one.pk: positions.of(one) for one in tables.values_list("pk", "version", "seq", named=True)
    }


def _store_due_at(game_id: int, due_at: float) -> None:
    Game.objects.filter(pk=game_id, ended_at=None).update(
        due_at=datetime.fromtimestamp(due_at, UTC)
    )


def _neglected_tables() -> list[str]:
    """The codes of tables that have something due, and that no process seems to have loaded."""
    now, period = timezone.now(), timedelta(seconds=SWEEP_SECONDS)
    # Long enough for a process that holds the game to have claimed it.
    silence = period + timedelta(seconds=2 * QUIET_AFTER)
    lately = Move.objects.filter(game=OuterRef("pk"), at__gt=now - silence)
    games = Game.objects.filter(announced=False, ended_at=None, dealt_at__lt=now - silence)
    games = games.filter(Q(due_at=None) | Q(due_at__lt=now + period)).exclude(Exists(lately))
    late_deals = Table.objects.open().filter(deal_at__lt=now)
    return [
        *games.values_list("table__code", flat=True),
        *late_deals.values_list("code", flat=True),
    ]
