"""Recording and voiding rated games.

Ratings are what the entries add up to in the order that their games ended. A game that comes after
all its members' others is added to the end; any other has the ledger recalculated from its place.
So it does not matter how often, how late or in what order the games are announced.
"""

from __future__ import annotations

from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts import notices
from accounts.models import User
from lounge.lib import locks
from lounge.lib.commits import after_commit
from lounge.lib.querysets import compiled_once
from lounge.ratings import calculation, judging, recalculating, storing
from lounge.ratings.models import Entry, Rating
from lounge.ratings.notices import GameVoided
from lounge.ratings.recalculating import Position
from lounge.tables.models import Game, Table


def record(game: Game) -> None:
    """Enter a rated game and rate it, unless that has been done."""
    if not (game.rated and game.ended_at and game.ending in judging.ENDINGS):
        return
    position = Position(game.ended_at, game.pk)
    with storing.locked():
        user_ids = [result.user_id for result in game.results.values() if result.member]
        ratings = _ratings_of([user_id for user_id in user_ids if user_id])
        aliases = {rating.user_id: rating.latest.alias for rating in ratings}
        latest = {rating.latest.alias: rating.latest for rating in ratings}
        # An erased member has no latest entry to say whether this game is new.
        if all(user_ids) and all(Position.of(entry) < position for entry in latest.values()):
            entries = judging.judge(game, aliases)
            calculation.calculate(entries, latest)
            storing.store_ratings(Entry.objects.bulk_create(entries))
        elif not Entry.objects.filter(game=game).exists():
            Entry.objects.bulk_create(judging.judge(game, aliases))
            recalculating.start_from(position)


@compiled_once
def entries_of(game_id: int) -> QuerySet[Entry]:
    return Entry.objects.filter(game=game_id)


@compiled_once
def _ratings_of(user_ids: Collection[int]) -> QuerySet[Rating]:
    return Rating.objects.filter(user__in=user_ids).select_related("latest")


def record_pending(user: User) -> None:
    """Before an account is erased, enter its finished games that have yet to be announced."""
    locks.advisory_lock(storing.LOCK)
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
    with storing.locked():
        if not (changed := list(entries.select_related("game").order_by("at", "game_id"))):
            return set()
        entries.update(void_reason=reason)
        for entry in changed:
            if entry.user_id:
                notices.tell(entry.user_id, GameVoided(entry.game, reason))
        recalculating.start_from(Position.of(changed[0]))
        # A table that shows the result gives the reason, even if no rating changes.
        after_commit(Table.objects.open().filter(game__in=game_ids).touch)
    return {entry.game_id for entry in changed}


def rebuild() -> None:
    """Work out every rating again, and enter any finished rated game that has no entries."""
    with storing.locked():
        if first := Entry.objects.order_by("at", "game_id").first():
            recalculating.start_from(Position.of(first))
    # A game's members are known by their ratings, so those must be there before it is entered.
    recalculating.finish()
    missing = Game.objects.filter(rated=True, ending__in=judging.ENDINGS)
    missing = missing.exclude(Exists(Entry.objects.filter(game=OuterRef("pk"))))
    for game_id in list(missing.order_by("ended_at", "pk").values_list("pk", flat=True)):
        record(Game.objects.get(pk=game_id))
    recalculating.finish()
