"""Periodic jobs in every process, which mend whatever a lost message or a crash left undone."""

from __future__ import annotations

import time
from datetime import UTC, datetime, timedelta
from itertools import islice

from django.db.models import Exists, OuterRef, Q, Subquery
from django.utils import timezone

from lounge.tables import seating
from lounge.tables.games import outcomes
from lounge.tables.live.registry import TableRegistry
from lounge.tables.live.table import LiveTable
from lounge.tables.models import Game, Move, Table

SWEEP_SECONDS = 20
QUIET_AFTER = 5
FORGET_AFTER = 60
LOOK_AT_ONCE = 200


async def tick(registry: TableRegistry) -> None:
    for table in registry.tables.values():
        table.tick()


async def look(registry: TableRegistry) -> None:
    """Compare each table with the database, in case a message about it was dropped."""
    tables = iter(list(registry.tables.values()))
    while batch := {table.log.table.id: table for table in islice(tables, LOOK_AT_ONCE)}:
        for table_id, version, seq in await registry.runtime.database.run(
            _stored_versions, list(batch)
        ):
            log = batch[table_id].log
            behind = version > log.table.version or (log.state and (seq or 0) > log.state.seq)
            # A busy table is behind only by its own move, on the way back from the database.
            if behind and not log.busy:
                registry.runtime.spawn(log.catch_up())


async def look_if_cut_off(registry: TableRegistry) -> None:
    """With Redis gone, looking is the only way to learn of another process's moves."""
    if registry.runtime.bus.lost:
        await look(registry)


async def announce_if_interrupted(registry: TableRegistry) -> None:
    """For a minute after a start or an outage, winners should not have to wait for the sweep."""
    if time.time() < registry.runtime.awake_since + 60:
        await _announce_overdue(registry)


async def sweep(registry: TableRegistry) -> None:
    for code, table in list(registry.tables.items()):
        if _is_forgettable(table):
            registry.forget(code)
            if (game := table.log.table.game) and (due_at := table.timekeeper.due_at):
                await registry.runtime.database.run(_leave_hint, game.id, due_at)
    if registry.runtime.bus.shared:
        await registry.runtime.database.run(_claim, _quiet_games(registry))
    for code in await registry.runtime.database.run(_neglected_tables):
        if code not in registry.tables:
            await registry.runtime.attempt(_take_up(registry, code))
    await _announce_overdue(registry)
    await registry.runtime.database.run(seating.tidy)


async def _announce_overdue(registry: TableRegistry) -> None:
    """In turn and as of now, or a busy process would repeat the announcements in its queue."""
    await registry.runtime.run_queued(outcomes.announce_overdue, timezone.now())


async def _take_up(registry: TableRegistry, code: str) -> None:
    await registry.table(code)


def _is_forgettable(table: LiveTable) -> bool:
    now, due_at = time.time(), table.timekeeper.due_at
    if table.audience.shown or table.used_at > now - FORGET_AFTER:
        return False
    return due_at is None or due_at > now + FORGET_AFTER or not table.log.wrote_last


def _quiet_games(registry: TableRegistry) -> list[int]:
    """Those that another process would soon take for neglected, though they are watched here."""
    a_while_ago = time.time() - QUIET_AFTER
    return [
        game.id
        for table in registry.tables.values()
        if (game := table.log.table.game) and (state := table.log.state) and not state.ending
        if table.audience.shown and state.moved_at < a_while_ago
    ]


def _claim(game_ids: list[int]) -> None:
    """Keep other processes' sweeps away until after our next one."""
    until = timezone.now() + timedelta(seconds=2.5 * SWEEP_SECONDS)
    Game.objects.filter(pk__in=game_ids, ended_at=None).update(due_at=until)


def _stored_versions(table_ids: list[int]) -> list[tuple[int, int, int | None]]:
    last = Move.objects.filter(game=OuterRef("game")).order_by("-seq").values("seq")[:1]
    tables = Table.objects.filter(pk__in=table_ids).annotate(seq=Subquery(last))
    return list(tables.values_list("pk", "version", "seq"))


def _leave_hint(game_id: int, due_at: float) -> None:
    Game.objects.filter(pk=game_id, ended_at=None).update(
        due_at=datetime.fromtimestamp(due_at, UTC)
    )


def _neglected_tables() -> list[str]:
    """Tables with something due that, by the look of it, no process is attending to."""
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
