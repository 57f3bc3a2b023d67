"""Coins are for play only. A balance is the sum of a ledger, and only this module adds to it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.db.models import Min, QuerySet
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from lounge.champions import wins
from lounge.home.models import Furniture, LedgerEntry, LedgerQuerySet
from lounge.tables.errors import RefusedError
from lounge.tables.hooks import Note
from lounge.tables.models import Game, Player

Reason = LedgerEntry.Reason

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


def earned_on(user_id: int, day: datetime) -> int:
    return ledger(user_id).filter(game__isnull=False, at__date=timezone.localdate(day)).total()


def welcome(member: User) -> None:
    """Give a member, once, enough for the plainest table, whatever staff now ask for it."""
    if not ledger(member.pk).filter(reason=Reason.WELCOME).exists():
        on_sale = Furniture.objects.filter(on_sale=True)
        amount = max(WELCOME, on_sale.aggregate(least=Min("price", default=0))["least"])
        LedgerEntry.objects.get_or_create(
            user=member, reason=Reason.WELCOME, defaults={"amount": amount}
        )


def buy(member: User, slug: str, price_shown: int | None = None) -> Furniture:
    with _purse(member.pk):
        item = next((item for item in Furniture.objects.all() if item.slug == slug), None)
        if item and owned(member).contains(item):
            raise RefusedError(f"The {item} table is already yours.")
        if item is None or not item.on_sale:
            raise RefusedError("That table is not on sale.")
        if (short := item.price - balance(member)) > 0:
            raise RefusedError(
                f"You need {short} more coin{pluralize(short)} for the {item} table."
            )
        if price_shown is not None and item.price > price_shown:
            raise RefusedError(f"The {item} table now costs {item.price}. Nothing was charged.")
        LedgerEntry.objects.create(
            user=member, amount=-item.price, reason=Reason.PURCHASE, furniture=item
        )
    return item


def pay_for(game: Game) -> None:
    """Pay what is still owed. A win may be counted only on a retry, so it has its own entry."""
    if game.ending != Game.Ending.WON or game.ended_at is None:
        return
    for player in game.players.all():
        if player.user_id and _finished(player):
            _earn(player.user_id, game.pk, Reason.FINISH, FOR_FINISHING, game.ended_at)
        if player.user_id and player.won and wins.counted(game, player.user_id):
            _earn(player.user_id, game.pk, Reason.WIN, FOR_A_WIN, game.ended_at)


def carry_over(guest: User, member: User) -> None:
    """Pay a member for their games as a guest, under the same cap as their own."""
    for entry in ledger(guest.pk):
        if entry.game_id:
            _earn(member.pk, entry.game_id, entry.reason, entry.amount, entry.at)


def notes(game: Game) -> Iterator[Note]:
    paid: dict[int, dict[str, int]] = {}
    for entry in LedgerEntry.objects.filter(game=game):
        paid.setdefault(entry.user_id, {})[entry.reason] = entry.amount
    for user_id, amounts in paid.items():
        won, total = Reason.WIN in amounts, sum(amounts.values())
        text = f"+{total} coin{pluralize(total)} for {'a counted win' if won else 'finishing'}."
        if not total:
            text = f"No coins this time: you have had the day’s {DAILY_CAP}."
        elif total < FOR_FINISHING * (Reason.FINISH in amounts) + FOR_A_WIN * won:
            text += f" That makes the day’s {DAILY_CAP}."
        yield Note(text, user_id, reverse("home:shop"))


def _finished(player: Player) -> bool:
    """Dealing and letting the house play earns nothing, but a dropped line near the end does."""
    return not player.left and player.own_moves * 2 >= player.turn_moves


def _earn(user_id: int, game_id: int, reason: str, amount: int, at: datetime) -> None:
    """Past the cap the entry is for nothing, which still marks the game as paid."""
    with _purse(user_id) as exists:
        if exists and not ledger(user_id).filter(game_id=game_id, reason=reason).exists():
            amount = max(0, min(amount, DAILY_CAP - earned_on(user_id, at)))
            LedgerEntry.objects.create(
                user_id=user_id, game_id=game_id, reason=reason, amount=amount, at=at
            )


@contextmanager
def _purse(user_id: int) -> Iterator[bool]:
    """One writer at a time for each person's ledger. Says whether their account still exists."""
    with transaction.atomic():
        yield User.objects.select_for_update(no_key=True).filter(pk=user_id).first() is not None
