"""Recording and voiding rated games.

Ratings are what the entries add up to in the order that their games ended. A game that comes after
all its members' others is added to the end; any other has the ledger recalculated from its place.
So it does not matter how often, how late or in what order the games are announced.
"""

from __future__ import annotations

import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from accounts import notices
from accounts.models import User
from lounge.lib import locks
from lounge.ratings import calculation, judging
from lounge.ratings.models import Entry, Rating
from lounge.ratings.notices import GameVoided
from lounge.tables.games import outcomes
from lounge.tables.models import Game, Table

LOCK = int.from_bytes(b"rate")
# Each batch is one transaction, so that a long replay never keeps a move waiting on SQLite.
ENTRIES_IN_A_BATCH = 200
# SQLite's waiting writers poll for the lock, so they need a gap to find it in.
REST_SECONDS = 0.03

_calculated = attrgetter(*calculation.CALCULATED)


class Position(NamedTuple):
    at: datetime
    game_id: int

    @staticmethod
    def of(entry: Entry) -> Position:
        return Position(entry.at, entry.game_id)


def record(game: Game) -> None:
    """Enter a rated game, unless that has been done, and bring the ratings up to date."""
    if not (game.rated and game.ended_at and game.ending in judging.ENDINGS):
        return
    position = Position(game.ended_at, game.pk)
    with _locked():
        user_ids = [result.user_id for result in game.results.values() if result.member]
        ratings = Rating.objects.filter(user__in=user_ids).select_related("latest")
        aliases = {rating.user_id: rating.latest.alias for rating in ratings}
        latest = {rating.latest.alias: rating.latest for rating in ratings}
        # An erased member has no latest entry to say whether this game is new.
        if all(user_ids) and all(Position.of(entry) < position for entry in latest.values()):
            entries = judging.judge(game, aliases)
            calculation.calculate(entries, latest)
            _store_ratings(Entry.objects.bulk_create(entries))
            return
        if not Entry.objects.filter(game=game).exists():
            Entry.objects.bulk_create(judging.judge(game, aliases))
        rest = _replay_batch(position)
    _replay(rest)


def record_pending(user: User) -> None:
    """Before an account is erased, enter its finished games that have yet to be announced."""
    locks.advisory_lock(LOCK)
    unannounced = Game.objects.filter(announced=False, rated=True, players__user=user)
    for game in unannounced.distinct():
        record(game)


def void(game_ids: Collection[int], reason: str) -> set[int]:
    """Take these games out of the ratings; with no reason, put them back. Returns those changed.

    Only a game that counts can be voided, so a void one keeps its first reason.
    """
    changeable = Q(counts=True, void_reason="") if reason else ~Q(void_reason="")
    games = Entry.objects.filter(changeable, game__in=game_ids).values("game")
    entries = Entry.objects.filter(game__in=games)
    with _locked():
        if not (changed := list(entries.order_by("at", "game_id"))):
            return set()
        entries.update(void_reason=reason)
        for entry in changed:
            if entry.user_id:
                notices.tell(entry.user_id, GameVoided(entry.game, reason))
        # Announcing the first again replays the ledger from there, and if this process dies
        # halfway the sweep does it.
        Game.objects.filter(pk=changed[0].game_id).update(announced=False)
        transaction.on_commit(partial(outcomes.announce, changed[0].game_id))
        # A table that shows the result gives the reason, even if no rating changes.
        transaction.on_commit(Table.objects.open().filter(game__in=game_ids).touch)
    return {entry.game_id for entry in changed}


def rebuild() -> None:
    """Work out every rating again, and enter any finished rated game that has no entries."""
    if first := Entry.objects.order_by("at", "game_id").first():
        _replay(Position.of(first))
    missing = Game.objects.filter(rated=True, ending__in=judging.ENDINGS)
    missing = missing.exclude(Exists(Entry.objects.filter(game=OuterRef("pk"))))
    for game_id in list(missing.order_by("ended_at", "pk").values_list("pk", flat=True)):
        record(Game.objects.get(pk=game_id))


@contextmanager
def _locked() -> Iterator[None]:
    """One lock for the whole ledger, since a late game can move anybody's rating."""
    with transaction.atomic():
        locks.advisory_lock(LOCK)
        yield


def _replay(start: Position | None) -> None:
    while start:
        time.sleep(REST_SECONDS)
        with _locked():
            start = _replay_batch(start)


def _replay_batch(start: Position) -> Position | None:
    """Recalculate the next few games, from `start` on. Returns the next batch's start, if any."""
    own = Entry.objects.filter(alias=OuterRef("alias"))
    here = OuterRef("at"), OuterRef("game")
    earlier = own.filter(at__lte=here[0]).exclude(at=here[0], game__gte=here[1])
    batch: list[Any] = list(
        _from(Entry.objects.all(), *start)
        .annotate(
            previous=Subquery(earlier.order_by("-at", "-game_id").values("pk")[:1]),
            is_latest=~Exists(_from(own, *here).exclude(pk=OuterRef("pk"))),
        )
        .order_by("at", "game_id", "seat")[:ENTRIES_IN_A_BATCH]
    )
    rest = Position.of(batch[-1]) if len(batch) == ENTRIES_IN_A_BATCH else None
    # The last game of a full batch may be cut short, so it begins the next.
    batch = [entry for entry in batch if Position.of(entry) != rest]
    stored = {entry.pk: _calculated(entry) for entry in batch}
    outside = {entry.previous for entry in batch} - {None, *stored}
    previous = {entry.alias: entry for entry in Entry.objects.filter(pk__in=outside)}
    for _, of_game in groupby(batch, attrgetter("game_id")):
        entries = list(of_game)
        calculation.calculate(entries, previous)
        previous |= {entry.alias: entry for entry in entries}
    changed = [entry for entry in batch if _calculated(entry) != stored[entry.pk]]
    # Every row is there already. This is one statement, and far quicker than `bulk_update`.
    Entry.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["id"], update_fields=calculation.CALCULATED
    )
    _store_ratings(entry for entry in batch if entry.is_latest)
    # Results on show say what changed. No table is locked while the ledger is.
    showing = Table.objects.open().filter(game__in={entry.game_id for entry in changed})
    transaction.on_commit(showing.touch)
    return rest


def _from(entries: QuerySet[Entry], at: object, game_id: object) -> QuerySet[Entry]:
    return entries.filter(Q(at__gt=at) | Q(game__gte=game_id), at__gte=at)


def _store_ratings(latest: Iterable[Entry]) -> None:
    ratings = [
        Rating(
            user_id=entry.user_id,
            latest=entry,
            points=entry.estimate.points,
            qualified=not entry.estimate.provisional
            and len(entry.met) >= calculation.OPPONENTS_TO_BE_LISTED,
            played_at=entry.at,
        )
        for entry in latest
        if entry.user_id
    ]
    Rating.objects.bulk_create(
        ratings,
        update_conflicts=True,
        unique_fields=["user"],
        update_fields=["latest", "points", "qualified", "played_at"],
    )
