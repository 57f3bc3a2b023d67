"""Starting a game: who may, when, and what it is dealt with."""

from __future__ import annotations

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from accounts.models import User
from lounge.tables import seating
from lounge.tables.errors import RefusedError
from lounge.tables.fairness import NO_CUT, Cut, Promise
from lounge.tables.models import Game, HousePlayer, Player, RulePreset, Seat, Table
from lounge.tables.models.tables import new_secret

HOST_IDLE = timedelta(minutes=1)
READING_TIME = timedelta(seconds=5)


def play_now(
    user: User, preset: RulePreset, size: int, house_level: str, promise: Promise, cut: Cut
) -> Table:
    # A secret serves once: after that it has been shown, or will be.
    kept = promise.hash == cut.hash and not Game.objects.filter(secret=promise.secret).exists()
    with transaction.atomic():
        secret = promise.secret if kept else new_secret()
        table = seating.open_table(user, preset, size, house_level=house_level, next_secret=secret)
        return start(table, user, cut)


def start(table: Table, user: User, cut: Cut = NO_CUT) -> Table:
    with seating.changing(table) as table:
        seating.check_welcome(table, user)
        seat = table.seats.filter(user=user).first()
        if seat is None:
            raise RefusedError("Take a seat first")
        if table.in_play:
            return table
        if timezone.now() < may_start_from(table, seat):
            raise RefusedError("The host deals. If they do not for a minute, you can")
        seating.opt_in(table, seat, cut)
        _deal_when_read(table)
    return table


def play_again(table: Table, user: User, cut: Cut = NO_CUT) -> None:
    """Opt in to the next game, which is dealt as soon as everyone still seated has."""
    with seating.changing(table) as table:
        seating.check_welcome(table, user)
        seats = list(table.seats.all())
        seat = next((seat for seat in seats if seat.user_id == user.pk), None)
        if seat and table.game and not table.in_play:
            seating.opt_in(table, seat, cut)
            if all(seat.ready for seat in seats):
                _deal_when_read(table)
    if seat is None:
        # They lingered over the result for so long that their seat was freed.
        seating.sit(table, user, cut)


def may_start_from(table: Table, seat: Seat) -> datetime:
    if seat.user_id == table.host_id:
        return table.opened_at
    return max(table.host_active_at, seat.sat_at) + HOST_IDLE


def deal_if_due(table_id: int) -> None:
    """Make the deal that `Table.deal_at` put off."""
    with seating.changing(Table(pk=table_id)) as table:
        if table.deal_at and table.deal_at <= timezone.now():
            table.deal_at = None
            if not table.in_play and table.seats.filter(ready=True).exists():
                _deal(table)


def _deal_when_read(table: Table) -> None:
    """Deal now, or as soon as the others have had time to read a change of rules."""
    read_at = table.rules_changed_at and table.rules_changed_at + READING_TIME
    if read_at and read_at > timezone.now() and table.seats.filter(ready=True).count() > 1:
        table.deal_at = read_at
    else:
        _deal(table)


def _deal(table: Table) -> None:
    rules = table.rules
    table.seats.filter(ready=False).delete()
    if table.size > rules.max_players:
        # Staff have since lowered the preset's limit.
        seating.resize(table, rules.max_players)
    people = {seat.number: seat for seat in table.seats.all()}
    changed = rules != table.preset.rules
    game = Game.objects.create(
        table=table,
        public=table.public,
        rules_name=f"{table.preset.name}, house rules" if changed else table.preset.name,
        settings=rules.to_dict(),
        house_level=table.house_level,
        secret=table.next_secret,
        cuts=[seat.cut for seat in people.values() if seat.cut],
        first_step=(table.games.aggregate(last=Max("last_step"))["last"] or 0) + 1,
    )
    house = iter(HousePlayer.objects.all() if len(people) < table.size else ())
    Player.objects.bulk_create(
        Player(game=game, seat=number, user_id=people[number].user_id)
        if number in people
        else Player(game=game, seat=number, house=next(house))
        for number in range(table.size)
    )
    table.seats.update(ready=False, cut="")
    if table.host_id not in {seat.user_id for seat in people.values()}:
        table.host_id = min(people.values(), key=lambda seat: seat.sat_at).user_id
    table.game, table.next_secret, table.deal_at, table.notice = game, new_secret(), None, ""
