"""Recording and voiding wins, and what other apps may ask about them.

Every change locks the winner and counts their day afresh, so it does not matter how often, how late
or in what order the games are announced.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date
from ipaddress import ip_address, ip_network
from typing import Any

from django.db import transaction
from django.db.models import Max, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce
from django.dispatch import Signal
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts import notices
from accounts.models import User
from lounge.champions import judging
from lounge.champions.boards import Board
from lounge.champions.models import Introduction, Win, WinCount
from lounge.champions.notices import WinsVoided
from lounge.lib import locks
from lounge.lib.querysets import compiled_once
from lounge.tables.kinds import kind_of
from lounge.tables.models import Game, Player, Table

# Sent with `win`, in the transaction in which staff void it or put it back.
win_voided = Signal()


def counted(game: Game, user_id: int) -> bool:
    """Whether this user won this game, and the board counts it."""
    won = [win for win in in_game(game.pk) if win.user_id == user_id] or record(game)
    return any(win.counts for win in won if win.user_id == user_id)


@compiled_once
def in_game(game_id: int) -> QuerySet[Win]:
    return Win.objects.filter(game=game_id).order_by("seat")


def total() -> Coalesce:
    """To annotate a user with their counted wins, of all time."""
    theirs = Board.all_time().win_counts.filter(user=OuterRef("pk"))
    return Coalesce(Subquery(theirs.values("wins")), 0)


def of(user_id: int) -> QuerySet[Win]:
    """Every game that a user won, counted or not, newest first."""
    return Win.objects.filter(user_id=user_id).order_by("-at")


def network_of(address: str) -> str:
    """A digest that two visitors share if they come from one address, or one IPv6 network."""
    with suppress(ValueError):
        if ip_address(address).version == 6:
            address = str(ip_network((address, 64), strict=False))
    return address and salted_hmac("whot.network", address, algorithm="sha256").hexdigest()[:32]


def introduce(table: Table, networks: Mapping[int, str]) -> None:
    """Note whom quick match brought to a table, and from where."""
    Introduction.objects.bulk_create(
        Introduction(table=table, user_id=user_id, network=network)
        for user_id, network in networks.items()
    )


def networks_at(table: Table) -> dict[int, str]:
    if not kind_of(table).seats_strangers:
        return {}
    return dict(Introduction.objects.filter(table=table).values_list("user_id", "network"))


def record(game: Game) -> list[Win]:
    """Enter a game's wins unless that has been done, and return them."""
    if game.ending != Game.Ending.WON:
        return []
    winners = (one for one in game.results.values() if one.won and one.user_id)
    return [_enter(judging.judge(game, one, networks_at(game.table))) for one in winners]


@transaction.atomic
def _enter(win: Win) -> Win:
    locks.lock_ids(User, [win.user_id])
    of_the_day = _on_day(win.user_id, win.day)
    for entered in of_the_day:
        if (entered.game_id, entered.seat) == (win.game_id, win.seat):
            return entered
    win.save()
    if win.counts:
        _recount(win.user_id, win.day, [*of_the_day, win])
    return win


def void(chosen: Iterable[Win], reason: str) -> list[Win]:
    """Take wins off the boards or, with no reason, put them back. Returns those that changed.

    Each winner gets one notice for each day.
    """
    all_changed = []
    days: dict[tuple[int, date], list[Win]] = defaultdict(list)
    for win in chosen:
        days[win.user_id, win.day].append(win)
    for (user_id, day), theirs in days.items():
        with transaction.atomic():
            # The losers too, since a listener may have yet to pay them for the game.
            played = User.objects.filter(plays__game__in=[win.game_id for win in theirs])
            locks.lock(User.objects.filter(pk__in=played))
            if changed := [win for win in theirs if _set_void(win, reason)]:
                only = changed[0] if len(changed) == 1 else None
                notices.tell(user_id, WinsVoided(only, len(changed), day, reason))
        all_changed += changed
    return all_changed


def _set_void(win: Win, reason: str) -> bool:
    """Only a win that counts can be voided, so a void one keeps its first reason."""
    changeable = Q(verdict=Win.Verdict.FAIR, void_reason="") if reason else ~Q(void_reason="")
    if not Win.objects.filter(changeable, pk=win.pk).update(void_reason=reason):
        return False
    _recount(win.user_id, win.day)
    win_voided.send(Win, win=win)
    Table.objects.filter(game_id=win.game_id).touch()
    return True


def merge_guest(guest: User, member: User) -> None:
    """Give a guest's wins to the member that they signed in as. Beating yourself is no win."""
    Introduction.objects.filter(user=guest).update(user=member)
    days = set(Win.objects.filter(user=guest).values_list("day", flat=True))
    Win.objects.filter(user=guest).update(user=member)
    WinCount.objects.filter(user=guest).delete()
    since_joining = of(member.pk).filter(day__gte=timezone.localdate(guest.date_joined))
    beaten = Player.objects.filter(user__in=[guest, member], game__in=since_joining.values("game"))
    own_seats = set(beaten.values_list("game_id", "seat"))
    for win in since_joining:
        others = [one for one in win.opponents if (win.game_id, one[0]) not in own_seats]
        if others != win.opponents:
            Win.objects.filter(pk=win.pk).update(opponents=others)
            days.add(win.day)
    for day in days:
        _recount(member.pk, day)


def _recount(user_id: int, day: date, of_the_day: list[Win] | None = None) -> None:
    """Apply the cap to a person's day, and store their totals on the three boards."""
    of_the_day = of_the_day or _on_day(user_id, day)
    contested = [Win.Verdict.FAIR, Win.Verdict.CAPPED]
    wins = [win for win in of_the_day if win.verdict in contested]
    in_order = sorted(wins, key=lambda win: (win.at, win.game_id))
    Win.objects.bulk_update(judging.apply_cap(in_order), ["verdict"])
    times = [win.at for win in in_order if win.counts]
    today, week, ever = Board.day(day), Board.week(day), Board.all_time()
    others = _other_days(user_id, day, week.first_day, week.last_day)
    week_wins, week_at, all_wins, all_at = others[0] if others else (0, None, 0, None)
    rows = []
    for board, other_wins, other_at in (
        (today, 0, None),
        (week, week_wins, week_at),
        (ever, all_wins, all_at),
    ):
        if total := len(times) + other_wins:
            at = max(filter(None, [*times, other_at]))
            place = {"span": board.span, "first_day": board.first_day, "user_id": user_id}
            rows.append(WinCount(**place, wins=total, reached_at=at))
        else:
            board.win_counts.filter(user_id=user_id).delete()
    WinCount.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["user", "span", "first_day"],
        update_fields=["wins", "reached_at"],
    )


@compiled_once
def _on_day(user_id: int, day: date) -> QuerySet[Win]:
    return Win.objects.filter(user=user_id, day=day)


@compiled_once
def _other_days(user_id: int, day: date, first: date, last: date) -> QuerySet[WinCount, Any]:
    """Their wins and the time of the latest, from `first` to `last` and then of all time."""
    days = WinCount.objects.filter(user=user_id, span=WinCount.Span.DAY).exclude(first_day=day)
    within = Q(first_day__gte=first, first_day__lte=last)
    return (
        days.values("user")
        .annotate(
            week_wins=Sum("wins", filter=within, default=0),
            week_at=Max("reached_at", filter=within),
            all_wins=Sum("wins"),
            all_at=Max("reached_at"),
        )
        .order_by()
        .values_list("week_wins", "week_at", "all_wins", "all_at")
    )
