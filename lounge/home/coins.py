"""Coins are for play only. A balance is the sum of a ledger, and only this module adds to it."""

from collections import Counter
from collections.abc import Collection, Iterator
from datetime import datetime, timedelta
from functools import partial
from itertools import groupby

from django.db import transaction
from django.db.models import Min, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from lounge.champions import wins
from lounge.home.models import Furniture, LedgerEntry, LedgerQuerySet
from lounge.lib import locks
from lounge.lib.errors import RefusedError
from lounge.lib.languages import Words
from lounge.lib.phrases import stored
from lounge.lib.querysets import compiled_once
from lounge.tables.models import Game
from lounge.tables.values.extras import ResultNote

Reason = LedgerEntry.Reason

EARNINGS = (Reason.FINISH, Reason.WIN)
WELCOME = 100
FOR_FINISHING = 5
FOR_A_WIN = 20
DAILY_CAP = 150


def ledger(user_id: int) -> LedgerQuerySet:
    return LedgerEntry.objects.filter(user_id=user_id)


def balance(user: User) -> int:
    return ledger(user.pk).total()


def owned(user: User) -> QuerySet[Furniture]:
    return Furniture.objects.filter(purchases__user=user)


def earned_today(user: User) -> int:
    return sum(amount for *_rest, amount in _earnings([user.pk], *_day_around(timezone.now())))


def welcome(member: User) -> None:
    """Give a member, once, enough for the plainest table, whatever staff now ask for it."""
    if not ledger(member.pk).filter(reason=Reason.WELCOME).exists():
        on_sale = Furniture.objects.filter(on_sale=True)
        amount = max(WELCOME, on_sale.aggregate(least=Min("price", default=0))["least"])
        LedgerEntry.objects.get_or_create(
            user=member, reason=Reason.WELCOME, defaults={"amount": amount}
        )


def buy(member: User, slug: str, price_shown: int | None = None) -> Furniture:
    with transaction.atomic():
        locks.lock_one(member)
        item = next((item for item in Furniture.objects.all() if item.slug == slug), None)
        if item and owned(member).contains(item):
            raise RefusedError(
                _("The %(table)s table is already yours.") % {"table": stored(item.name)}
            )
        if item is None or not item.on_sale:
            raise RefusedError(_("That table is not on sale."))
        if (short := item.price - balance(member)) > 0:
            raise RefusedError(
                ngettext(
                    "You need %(count)s more coin for the %(table)s table.",
                    "You need %(count)s more coins for the %(table)s table.",
                    short,
                )
                % {"count": short, "table": stored(item.name)}
            )
        if price_shown is not None and item.price > price_shown:
            raise RefusedError(
                _("The %(table)s table now costs %(price)s. Nothing was charged.")
                % {"table": stored(item.name), "price": item.price}
            )
        LedgerEntry.objects.create(
            user=member, amount=-item.price, reason=Reason.PURCHASE, furniture=item
        )
    return item


@transaction.atomic
def award(user_id: int, prize_for: str, amount: int, furniture: Furniture | None = None) -> bool:
    """Give a prize, outside the daily cap. Says whether it was still to be given."""
    locks.lock_ids(User, [user_id])
    if ledger(user_id).filter(prize_for=prize_for).exists():
        return False
    is_new = not ledger(user_id).filter(furniture=furniture).exists()
    LedgerEntry.objects.create(
        user_id=user_id,
        reason=Reason.PRIZE,
        prize_for=prize_for,
        amount=amount,
        furniture=furniture if is_new else None,
    )
    return True


def pay_for(game: Game) -> None:
    """Pay what is still owed. A win may be counted only on a retry, so it has its own entry."""
    if game.ending != Game.Ending.WON or game.ended_at is None:
        return
    owed = []
    for result in game.results.values():
        if user_id := result.user_id:
            entry = partial(LedgerEntry, user_id=user_id, game_id=game.pk, at=game.ended_at)
            if result.finished:
                owed.append(entry(reason=Reason.FINISH, amount=FOR_FINISHING))
            if result.won and wins.counted(game, user_id):
                owed.append(entry(reason=Reason.WIN, amount=FOR_A_WIN))
    if owed:
        _pay(owed)


@transaction.atomic
def correct(user_id: int, games: QuerySet[Game]) -> None:
    """Take back the coins of wins that no longer count, and return those of wins that do again."""
    locks.lock_ids(User, [user_id])
    entries = ledger(user_id).filter(game__in=games, reason__in=[Reason.WIN, Reason.CORRECTION])
    counted = {win.game_id for win in wins.of(user_id).filter(game__in=games) if win.counts}
    owed: Counter[int | None] = Counter()
    for entry in entries:
        deserved = entry.amount if entry.reason == Reason.WIN and entry.game_id in counted else 0
        owed[entry.game_id] += deserved - entry.amount
    LedgerEntry.objects.bulk_create(
        LedgerEntry(user_id=user_id, game_id=game_id, reason=Reason.CORRECTION, amount=amount)
        for game_id, amount in owed.items()
        if amount
    )


def merge_guest(guest: User, member: User) -> None:
    """Pay a member for their games as a guest, under the same cap, and for their prizes."""
    earnings = ledger(guest.pk).filter(reason__in=EARNINGS).exclude(game=None).order_by("at", "pk")
    copies = (
        LedgerEntry(
            user=member, game_id=old.game_id, reason=old.reason, amount=old.amount, at=old.at
        )
        for old in earnings
    )
    for _day, of_one_day in groupby(copies, lambda entry: timezone.localdate(entry.at)):
        _pay(list(of_one_day))
    for prize in ledger(guest.pk).filter(reason=Reason.PRIZE).select_related("furniture"):
        award(member.pk, prize.prize_for, prize.amount, prize.furniture)
    # Beating yourself is no win, and their wins now share one cap.
    arrived = timezone.localdate(guest.date_joined)
    correct(member.pk, Game.objects.filter(wins__user=member, wins__day__gte=arrived))


def notes(game: Game) -> Iterator[ResultNote]:
    paid: dict[int, Counter[str]] = {}
    for user_id, reason, amount in _paid_for(game.pk):
        paid.setdefault(user_id, Counter())[reason] += amount
    for user_id, amounts in paid.items():
        yield ResultNote(Words(_in_words, amounts), user_id, reverse("home:shop"))


@compiled_once
def _paid_for(game_id: int) -> QuerySet[LedgerEntry, tuple[int, str, int]]:
    return LedgerEntry.objects.filter(game=game_id).values_list("user", "reason", "amount")


def _in_words(amounts: Counter[str]) -> str:
    won, total = Reason.WIN in amounts and not amounts[Reason.CORRECTION], amounts.total()
    if not total:
        return _("No coins this time: you have had the day’s %(cap)s.") % {"cap": DAILY_CAP}
    if won:
        text = ngettext(
            "+%(count)s coin for a counted win.", "+%(count)s coins for a counted win.", total
        ) % {"count": total}
    else:
        text = ngettext(
            "+%(count)s coin for finishing.", "+%(count)s coins for finishing.", total
        ) % {"count": total}
    if total < FOR_FINISHING * (Reason.FINISH in amounts) + FOR_A_WIN * won:
        return " ".join([text, _("That makes the day’s %(cap)s.") % {"cap": DAILY_CAP}])
    return text


@transaction.atomic
def _pay(owed: list[LedgerEntry]) -> None:
    """Add earnings of one day. Past the cap, an entry of no coins records the game as paid."""
    payees = {entry.user_id for entry in owed}
    locks.lock_ids(User, payees)
    earned: Counter[int] = Counter()
    paid: set[tuple[int, int | None, str]] = set()
    for user_id, game_id, reason, amount in _earnings(payees, *_day_around(owed[0].at)):
        earned[user_id] += amount
        paid.add((user_id, game_id, reason))
    new = []
    for entry in owed:
        key = entry.user_id, entry.game_id, entry.reason
        if key not in paid:
            # A guest who signs in as their opponent leaves one user in two seats.
            paid.add(key)
            entry.amount = max(0, min(entry.amount, DAILY_CAP - earned[entry.user_id]))
            earned[entry.user_id] += entry.amount
            new.append(entry)
    LedgerEntry.objects.bulk_create(new)


def _day_around(moment: datetime) -> tuple[datetime, datetime]:
    midnight = timezone.localtime(moment).replace(hour=0, minute=0, second=0, microsecond=0)
    return midnight, midnight + timedelta(days=1)


@compiled_once
def _earnings(
    user_ids: Collection[int], start: datetime, end: datetime
) -> QuerySet[LedgerEntry, tuple[int, int | None, str, int]]:
    """What games paid in this time. An entry is dated by its game's end."""
    paid = LedgerEntry.objects.filter(user__in=user_ids, reason__in=EARNINGS, game__isnull=False)
    within = paid.filter(at__gte=start, at__lt=end).order_by()
    return within.values_list("user", "game", "reason", "amount")
