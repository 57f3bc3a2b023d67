"""Working the ledger out again from some game on, a batch at a time.

Whoever changes the past does the first batch. The one `Recalculation` row says where the rest
begins, and moves in the same transaction as each batch, so a kill loses nothing. A further change
only moves it back. Games that end meanwhile are rated at once, and again when it reaches them.
"""

from __future__ import annotations

import secrets
import time
from datetime import datetime, timedelta
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, Subquery
from django.utils import timezone

from lounge.lib import locks
from lounge.lib.commits import after_commit
from lounge.ratings import calculation, storing
from lounge.ratings.models import Entry, Recalculation
from lounge.realtime import process
from lounge.realtime.messages import Changed
from lounge.tables.models import Table

TOPIC = "ratings"
# A batch keeps other games from being rated and, on SQLite, moves from being stored.
ENTRIES_IN_A_BATCH = 300
# SQLite's waiting writers poll for the lock, so they need a gap to find it in.
REST_SECONDS = 0.03
# A process that has done no batch for this long is taken to have stopped.
TAKEN_OVER_AFTER = timedelta(seconds=10)
THIS_PROCESS = secrets.token_hex(8)


class Position(NamedTuple):
    at: datetime
    game_id: int

    @staticmethod
    def of(row: Entry | Recalculation) -> Position:
        return Position(row.at, row.game_id)


class Progress(NamedTuple):
    """In games."""

    done: int
    total: int


def start_from(position: Position) -> None:
    """With the ledger locked: do one batch now, and leave the rest to `do_some`."""
    if (rest := _batch(position)) is None:
        return
    work = Recalculation.objects.first() or Recalculation(**rest._asdict(), since=position.at)
    work.at, work.game_id = min(rest, Position.of(work))
    work.since = min(work.since, position.at)
    work.save()
    process.publish_on_commit(TOPIC, Changed())


def do_some() -> bool:
    """Do the next batch, unless another process is at work. Says whether more is left to do."""
    lapsed = Q(worked_at=None) | Q(worked_at__lt=timezone.now() - TAKEN_OVER_AFTER)
    ours = Q(worker=THIS_PROCESS) | lapsed
    # Nearly always there is nothing to do, and finding that out needs no lock.
    return Recalculation.objects.filter(ours).exists() and _advance(ours)


def finish() -> None:
    """For a command: take the work over from any serving process, and do it all."""
    while locks.retrying(_advance)(Q()):
        time.sleep(REST_SECONDS)


def progress() -> Progress | None:
    """None if every rating is up to date."""
    if (work := Recalculation.objects.first()) is None:
        return None
    counts = Entry.objects.filter(at__gte=work.since).aggregate(
        done=Count("game", distinct=True, filter=~_from(*Position.of(work))),
        total=Count("game", distinct=True),
    )
    return Progress(**counts)


def _advance(which: Q) -> bool:
    with storing.locked():
        if (work := Recalculation.objects.filter(which).first()) is None:
            return False
        if (rest := _batch(Position.of(work))) is None:
            work.delete()
            return False
        work.at, work.game_id = rest
        work.worker, work.worked_at = THIS_PROCESS, timezone.now()
        work.save()
        return True


def _batch(start: Position) -> Position | None:
    """Recalculate the next few games, from `start` on. Returns the next batch's start, if any."""
    own = Entry.objects.filter(alias=OuterRef("alias"))
    here = OuterRef("at"), OuterRef("game")
    earlier = own.filter(at__lte=here[0]).exclude(at=here[0], game__gte=here[1])
    batch: list[Any] = list(
        Entry.objects.filter(_from(*start))
        .annotate(
            previous=Subquery(earlier.order_by("-at", "-game_id").values("pk")[:1]),
            is_latest=~Exists(own.filter(_from(*here)).exclude(pk=OuterRef("pk"))),
        )
        .order_by("at", "game_id", "seat")[:ENTRIES_IN_A_BATCH]
    )
    rest = Position.of(batch[-1]) if len(batch) == ENTRIES_IN_A_BATCH else None
    # The last game of a full batch may be cut short, so it begins the next.
    batch = [entry for entry in batch if Position.of(entry) != rest]
    stored = {entry.pk: calculation.calculated(entry) for entry in batch}
    outside = {entry.previous for entry in batch} - {None, *stored}
    previous = {entry.alias: entry for entry in Entry.objects.filter(pk__in=outside)}
    for _, of_game in groupby(batch, attrgetter("game_id")):
        entries = list(of_game)
        calculation.calculate(entries, previous)
        previous |= {entry.alias: entry for entry in entries}
    changed = [entry for entry in batch if calculation.calculated(entry) != stored[entry.pk]]
    storing.update_entries(changed)
    storing.store_ratings(entry for entry in batch if entry.is_latest)
    # Tables that show a changed rating are refreshed later, so as not to lock them with the ledger.
    showing = Table.objects.open().filter(game__in={entry.game_id for entry in changed})
    after_commit(showing.touch)
    return rest


def _from(at: object, game_id: object) -> Q:
    return Q(Q(at__gt=at) | Q(game__gte=game_id), at__gte=at)
