"""The rounds that every process makes, to mend whatever a lost message or a crash left undone."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable, Coroutine
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import Any

from django.db.models import Exists, OuterRef, Q, Subquery
from django.utils import timezone

from lounge.tables import outcomes, seating
from lounge.tables.live.floor import Floor
from lounge.tables.live.table import LiveTable
from lounge.tables.models import Game, Move, Table

PROBE_SECONDS = 0.5
TICK_SECONDS = 1
LOOK_SECONDS = 2
LOOK_SECONDS_WITHOUT_REDIS = 0.3
ANNOUNCE_SECONDS = 3
SWEEP_SECONDS = 20
FORGET_AFTER = 60
LOOK_AT_ONCE = 200


def begin(floor: Floor) -> None:
    floor.spawn(every(floor, PROBE_SECONDS, Floor.check_database))
    floor.spawn(every(floor, TICK_SECONDS, tick))
    floor.spawn(every(floor, LOOK_SECONDS, look))
    floor.spawn(every(floor, LOOK_SECONDS_WITHOUT_REDIS, look_if_cut_off))
    floor.spawn(every(floor, ANNOUNCE_SECONDS, announce_if_interrupted))
    floor.spawn(every(floor, SWEEP_SECONDS, sweep))


async def every(
    floor: Floor, seconds: float, chore: Callable[[Floor], Coroutine[Any, Any, None]]
) -> None:
    """Do a chore again and again, however it fared the last time."""
    while True:
        await asyncio.wait([floor.spawn(chore(floor))])
        await asyncio.sleep(seconds)


async def tick(floor: Floor) -> None:
    for table in floor.tables.values():
        table.tick()


async def look(floor: Floor) -> None:
    """Compare each table with the database, in case a message about it was dropped."""
    tables = iter(list(floor.tables.values()))
    while batch := {table.log.table.id: table for table in islice(tables, LOOK_AT_ONCE)}:
        for table_id, version, seq in await floor.database.run(_stored_versions, list(batch)):
            log = batch[table_id].log
            behind = version > log.table.version or (log.state and (seq or 0) > log.state.seq)
            # A busy table is behind only by its own move, on the way back from the database.
            if behind and not log.busy:
                floor.spawn(log.catch_up())


async def look_if_cut_off(floor: Floor) -> None:
    """With Redis gone, looking is the only way to learn of another process's moves."""
    if floor.bus.lost:
        await look(floor)


async def announce_if_interrupted(floor: Floor) -> None:
    """For a minute after a start or an outage, winners should not have to wait for the sweep."""
    if time.time() < floor.awake_since + 60:
        await floor.database.run(_announce_again)


async def sweep(floor: Floor) -> None:
    for code, table in list(floor.tables.items()):
        if _is_forgettable(table):
            floor.forget(code)
            if (game := table.log.table.game) and (due_at := table.timekeeper.due_at):
                await floor.database.run(_leave_hint, game.id, due_at)
    for code in await floor.database.run(_neglected_tables):
        if code not in floor.tables:
            await asyncio.wait([floor.spawn(_take_up(floor, code))])
    await floor.database.run(_announce_again)
    await floor.database.run(seating.tidy)


async def _take_up(floor: Floor, code: str) -> None:
    await floor.table(code)


def _is_forgettable(table: LiveTable) -> bool:
    now, due_at = time.time(), table.timekeeper.due_at
    if table.audience.shown or table.used_at > now - FORGET_AFTER:
        return False
    return due_at is None or due_at > now + FORGET_AFTER or not table.log.wrote_last


def _stored_versions(table_ids: list[int]) -> list[tuple[int, int, int | None]]:
    last = Move.objects.filter(game=OuterRef("game")).order_by("-seq").values("seq")[:1]
    tables = Table.objects.filter(pk__in=table_ids).annotate(seq=Subquery(last))
    return list(tables.values_list("pk", "version", "seq"))


def _leave_hint(game_id: int, due_at: float) -> None:
    Game.objects.filter(pk=game_id).update(due_at=datetime.fromtimestamp(due_at, UTC))


def _neglected_tables() -> list[str]:
    """Tables with something due that, by the look of it, no process is attending to."""
    now, period = timezone.now(), timedelta(seconds=SWEEP_SECONDS)
    lately = Move.objects.filter(game=OuterRef("pk"), at__gt=now - period)
    games = Game.objects.filter(announced=False, ended_at=None, dealt_at__lt=now - period)
    games = games.filter(Q(due_at=None) | Q(due_at__lt=now + period)).exclude(Exists(lately))
    late_deals = Table.objects.open().filter(deal_at__lt=now)
    return [
        *games.values_list("table__code", flat=True),
        *late_deals.values_list("code", flat=True),
    ]


def _announce_again() -> None:
    settled = timezone.now() - timedelta(seconds=5)
    games = Game.objects.filter(announced=False, ended_at__lt=settled).order_by("ended_at")
    for game_id in list(games.values_list("pk", flat=True)):
        outcomes.announce(game_id)
