"""Seating people who want a game with whoever else does.

A waiting page asks for news every few seconds, with or without JavaScript. Asking is both the proof
that its person is still there and the moment when a match is made, so nothing runs in between and
any process can answer.
"""

from __future__ import annotations

from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from lounge.champions import wins
from lounge.hall.models import Block, Seeker
from lounge.realtime.errors import RefusedError
from lounge.tables import seating
from lounge.tables.models import RulePreset, Seat, Table
from lounge.tables.seating import SeatedElsewhereError

ASK_SECONDS = 2
# Long enough for a slow line to keep its place in the queue.
GONE_AFTER = timedelta(seconds=20)
# Everyone matched was heard from just now, and some time after the last of them arrived.
JUST_NOW = timedelta(seconds=5)
CONFIRMED_AFTER = timedelta(seconds=1.5)
# How long a pair is held for someone who has arrived but is not confirmed yet.
HELD_FOR = timedelta(seconds=6)
OFFER_HOUSE_AFTER = timedelta(seconds=15)
GIVE_UP_AFTER = timedelta(minutes=5)
TIME_TO_ARRIVE = timedelta(seconds=5)
FULL_TABLE = 4
CONSIDERED = 16
CALLED_OFF = "The other player stopped looking just as you were matched."


def join(user: User, address: str = "") -> None:
    if seat := Seat.objects.live().filter(user=user).select_related("table").first():
        if _is_just_matched(seat.table):
            return
        raise SeatedElsewhereError(seat)
    if not RulePreset.objects.offered().exists():
        raise RefusedError("No rule set is on offer just now")
    now = timezone.now()
    Seeker.objects.filter(seen_at__lt=now - GIVE_UP_AFTER).delete()
    _enqueue(user.pk, wins.network_of(address))


def leave(user: User) -> None:
    Seeker.objects.filter(user=user).delete()


@transaction.atomic
def stop_looking(user: User) -> Table | None:
    """Leave the queue, or a match that it has just made. Gives their table if it is too late."""
    leave(user)
    table = Table.objects.filter(kind=Table.Kind.QUICK, seats__user=user).first()
    if table is None:
        return None
    with seating.changing(table) as table:
        if not _is_just_matched(table):
            return table if table.in_play else None
        table.seats.filter(user=user).delete()
        others = list(table.seats.values_list("user_id", flat=True))
        if len(others) > 1:
            seating.resize(table, len(others))
            seating.settle(table)
            return None
        seating.clear(table, CALLED_OFF, close=True)
    # Their page may not have heard of the match yet, and then it need never know.
    for user_id in others:
        _enqueue(user_id, wins.networks_at(table).get(user_id, ""))
    return None


def waiting() -> QuerySet[Seeker]:
    here = Seeker.objects.filter(seen_at__gt=timezone.now() - GONE_AFTER, user__is_active=True)
    return here.exclude(user__in=Seat.objects.live().values("user"))


def ask(user: User) -> timedelta | None:
    """Note that this person is still there, and match them if possible.

    Gives how long they have waited, or None if they are not in the queue.
    """
    now, mine = timezone.now(), Seeker.objects.filter(user=user)
    if (me := mine.first()) is None:
        return None
    was_away = me.seen_at < now - GONE_AFTER
    mine.update(seen_at=now, steady_since=now if was_away else me.steady_since)
    if waiting().exclude(user=user).exists():
        # Someone may take a seat elsewhere at this very moment; the next ask will do without them.
        with suppress(RefusedError), transaction.atomic():
            _match(now)
    return now - me.since


def _enqueue(user_id: int, network: str) -> None:
    times = dict.fromkeys(("since", "steady_since", "seen_at"), timezone.now())
    Seeker.objects.update_or_create(user_id=user_id, defaults={**times, "network": network})


def _is_just_matched(table: Table) -> bool:
    return table.kind == Table.Kind.QUICK and table.deal_at is not None and table.game_id is None


def _match(now: datetime) -> None:
    preset = RulePreset.objects.offered().first()
    if preset is None:
        return
    heard = waiting().filter(seen_at__gt=now - JUST_NOW)
    locked = heard.select_related("user").select_for_update(of=["self"])
    queue = sorted(locked.order_by("pk")[:CONSIDERED], key=lambda seeker: seeker.steady_since)
    seats = min(FULL_TABLE, preset.rules.max_players)
    party = _party(queue, seats)
    if len(party) < 2:
        return
    others_coming = len(party) < min(seats, len(queue))
    if others_coming and now < party[1].steady_since + HELD_FOR:
        return
    # Public, so that there is always a clock: strangers cannot be asked to hurry.
    table = seating.seat_party(
        [seeker.user for seeker in party],
        preset,
        deal_in=TIME_TO_ARRIVE,
        kind=Table.Kind.QUICK,
        public=True,
        rules_locked=True,
    )
    wins.introduce(table, {seeker.user_id: seeker.network for seeker in party})
    Seeker.objects.filter(pk__in=[seeker.pk for seeker in party]).delete()


def _party(queue: list[Seeker], seats: int) -> list[Seeker]:
    """The longest-waiting people who are all surely there, and of whom none blocks another."""
    people = [seeker.user_id for seeker in queue]
    blocks = Block.objects.filter(user__in=people, blocked__in=people)
    apart = {frozenset(pair) for pair in blocks.values_list("user_id", "blocked_id")}

    def suit(earlier: Seeker, later: Seeker) -> bool:
        both_heard = min(earlier.seen_at, later.seen_at) >= later.steady_since + CONFIRMED_AFTER
        return both_heard and {earlier.user_id, later.user_id} not in apart

    for start, first in enumerate(queue):
        party = [first]
        for seeker in queue[start + 1 :]:
            if len(party) < seats and all(suit(member, seeker) for member in party):
                party.append(seeker)
        if len(party) > 1:
            return party
    return []
