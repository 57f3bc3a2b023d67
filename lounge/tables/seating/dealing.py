"""Starting a game: who may, when, and what it is dealt with."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import notices
from accounts.languages import in_language_of
from accounts.models import User
from lounge.lib.errors import RefusedError
from lounge.lib.querysets import compiled_once
from lounge.tables.kinds import kind_of
from lounge.tables.models import Game, HousePlayer, Player, RulePreset, Seat, Table
from lounge.tables.models.tables import new_secret
from lounge.tables.notices import DealtWithout
from lounge.tables.seating.changes import (
    changing,
    check_rules_shown,
    rules_read_at,
    shorten_rules_notices,
)
from lounge.tables.seating.editing import host_is_editing
from lounge.tables.seating.fairness import NO_CUT, Cut, PendingShuffle
from lounge.tables.seating.seats import OPTED_IN, check_may_sit, open_table, opt_in, resize, sit
from whot.shuffle import commitment

HOST_IDLE = timedelta(minutes=1)
HOST_DEALS = gettext_lazy("The host deals. If they do not for a minute, you can")
NOBODY_DEALS = gettext_lazy(
    "The deal comes when the others are ready. If it has not in a minute, you can start"
)


class RematchRequest(NamedTuple):
    """A request to play again: the person's cut, and a digest of the rules their page showed."""

    cut: Cut
    rules_shown: str


class Asked(NamedTuple):
    """The table as `ask_again` stored it, and the refusal of anyone refused."""

    table: Table
    is_dealt: bool
    refusals: dict[User, RefusedError]


def play_now(
    user: User, preset: RulePreset, size: int, shuffle: PendingShuffle, cut: Cut, **fields: Any
) -> Table:
    pending_secret = shuffle.secret_behind(cut.hash)
    # A secret is revealed when its game ends, so it must never be used for a second game.
    is_usable = (
        pending_secret and not Game.objects.filter(secret=pending_secret, prepared=False).exists()
    )
    with transaction.atomic():
        secret = pending_secret if is_usable else new_secret()
        table = open_table(user, preset, size, next_secret=secret, **fields)
        return start(table, user, cut if is_usable else NO_CUT)


def start(table: Table, user: User, cut: Cut = NO_CUT, rules_shown: str = "") -> Table:
    with changing(table) as table:
        check_may_sit(table, user)
        seat = table.seats.filter(user=user).first()
        if seat is None:
            raise RefusedError(_("Take a seat first"))
        # A different hash means that their page is stale, and the deal it asks for has been made.
        if table.in_play or cut.hash not in ("", commitment(table.next_secret)):
            return table
        check_rules_shown(table, rules_shown)
        if user.pk != table.host_id and host_is_editing(table):
            raise RefusedError(_("The host is changing the rules. Give them a few minutes"))
        if timezone.now() < may_start_from(table, seat, table.seats.all()):
            raise RefusedError(HOST_DEALS if kind_of(table).has_host else NOBODY_DEALS)
        opt_in(table, seat, cut)
        _deal_when_read(table, _seats(table))
    return table


def play_again(table: Table, user: User, cut: Cut = NO_CUT, rules_shown: str = "") -> None:
    if refusals := ask_again(table, {user: RematchRequest(cut, rules_shown)}).refusals:
        raise refusals[user]


def ask_again(table: Table, requests: Mapping[User, RematchRequest]) -> Asked:
    """Opt people in to the next game, which is dealt as soon as everyone still seated has."""
    refusals, opted, unseated = {}, [], []
    with changing(table) as table:
        seats = _seats(table)
        for user, (cut, rules_shown) in requests.items():
            seat = next((seat for seat in seats if seat.user_id == user.pk), None)
            try:
                with in_language_of(user):
                    check_may_sit(table, user, seat and seat.is_barred)
                    if not table.in_play:
                        check_rules_shown(table, rules_shown)
            except RefusedError as refusal:
                refusals[user] = refusal
                continue
            if seat is None:
                unseated.append(user)
            elif table.game and not table.in_play:
                opt_in(table, seat, cut, save=False)
                opted.append(seat)
        is_wanted = opted and all(seat.ready for seat in seats) and not host_is_editing(table)
        is_dealt = bool(is_wanted) and _deal_when_read(table, seats)
        for seat in () if is_dealt else opted:
            seat.save(update_fields=OPTED_IN)
    for user in unseated:
        # Their seat was freed while they read the result, so seat them again.
        try:
            with in_language_of(user):
                seated_at = sit(table, user, requests[user].cut)
                if _plays_alone(seated_at, user):
                    start(seated_at, user)
        except RefusedError as refusal:
            refusals[user] = refusal
    return Asked(table, is_dealt, refusals)


def may_start_from(table: Table, seat: Seat, seats: Iterable[Seat]) -> datetime:
    if seat.user_id == table.host_id:
        return table.opened_at
    ended_at = table.game.ended_at if table.game else None
    if not kind_of(table).has_host:
        # Starting would unseat anyone who is not ready, so give them time first.
        if any(not other.ready for other in seats if other.pk != seat.pk):
            return (ended_at or seat.sat_at) + HOST_IDLE
        return table.deal_at or table.opened_at
    return max(table.host_active_at, seat.sat_at, ended_at or seat.sat_at) + HOST_IDLE


def deal_if_due(table_id: int) -> None:
    """Make the deal that `Table.deal_at` put off."""
    with changing(Table(pk=table_id)) as table:
        if table.deal_at and table.deal_at <= timezone.now():
            table.deal_at = None
            is_wanted = not table.in_play and table.seats.filter(ready=True).exists()
            if is_wanted and not host_is_editing(table):
                _deal(table, _seats(table))


def new_game(
    table: Table, people: Mapping[int, User], house: Iterable[HousePlayer], **terms: Any
) -> tuple[Game, list[Player]]:
    """A table's next game and its players, unsaved. `terms` override fields of the Game."""
    members = {number for number, user in people.items() if not user.is_guest}
    usual = {
        "public": table.public,
        "rules_name": table.rules_name,
        "settings": table.rules.to_stored(),
        "house_level": table.house_level,
        "secret": table.next_secret,
        "rated": table.may_be_rated and len(members) > 1,
        "speeds": [people[n].speed if n in people else "" for n in range(table.size)],
        "waits_a_day": len(people) == 1 and not (table.public or kind_of(table).stays_open),
    }
    game = Game(table=table, preset=table.preset, **usual | terms)
    fill = iter(house if len(people) < table.size else ())
    return game, [
        Player(game=game, seat=number, user=people[number], member=number in members)
        if number in people
        else Player(game=game, seat=number, house=next(fill))
        for number in range(table.size)
    ]


def _seats(table: Table) -> list[Any]:
    """The seats, with their users and `is_barred`. The query also fills in the game and preset."""
    if seats := _seats_at(table.pk):
        table.game, table.preset = seats[0].table.game, seats[0].table.preset
    return seats


@compiled_once
def _seats_at(table_id: int) -> QuerySet[Any]:
    barred = Table.barred.through.objects.filter(table=table_id, user=OuterRef("user"))
    seats = Seat.objects.filter(table=table_id).annotate(is_barred=Exists(barred))
    return seats.select_related("user", "table__game", "table__preset").order_by("number")


def _plays_alone(table: Table, user: User) -> bool:
    """Whether the last game was theirs against the house, and nobody else has sat down since."""
    people = Player.objects.filter(game=table.game_id, house=None).values_list("user", flat=True)
    return list(people) == [user.pk] and table.seats.count() == 1


def _deal_when_read(table: Table, seats: list[Seat]) -> bool:
    """Deal now and return True, or schedule the deal for when new rules have been read."""
    read_at = rules_read_at(table)
    if read_at > timezone.now() and sum(seat.ready for seat in seats) > 1:
        table.deal_at = read_at
        return False
    _deal(table, seats)
    return True


def _deal(table: Table, seats: list[Seat]) -> None:
    rules = table.rules
    for seat in [seat for seat in seats if not seat.ready]:
        seats.remove(seat)
        seat.delete()
        notices.tell(seat.user_id, DealtWithout(table))
    if table.size > rules.max_players:
        # Staff have since lowered the preset's limit.
        resize(table, rules.max_players, seats)
    shorten_rules_notices(table)
    seats.sort(key=lambda seat: seat.number)
    game, players = new_game(
        table,
        {seat.number: seat.user for seat in seats},
        HousePlayer.objects.all(),
        cuts=[seat.cut for seat in seats if seat.cut],
        first_step=_last_step(table) + 1,
    )
    game.save()
    game.dealt_in = Player.objects.bulk_create(players)
    table.seats.update(ready=False, cut="")
    if kind_of(table).has_host and table.host_id not in {seat.user_id for seat in seats}:
        table.host_id = min(seats, key=lambda seat: seat.sat_at).user_id
    table.game, table.next_secret = game, new_secret()
    table.deal_at, table.why_cleared = None, ""


def _last_step(table: Table) -> int:
    if table.game and table.game.last_step is not None:
        return table.game.last_step
    steps = table.games.order_by("-first_step").values_list("last_step", flat=True)
    return steps.exclude(last_step=None).first() or 0
