"""Dealing today's deal, and what its table shows."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from functools import partial

from django.db import transaction
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from lounge.hall.hooks import Attraction, Rank, Suggestion
from lounge.solo import cloths, dealing
from lounge.solo.daily import choosing, results
from lounge.solo.models import DailyGame, Deal
from lounge.tables.hooks import Note, Onward, Theme
from lounge.tables.models import Game, Table
from lounge.tables.seating import SeatedElsewhereError

NAME = "Today’s deal"


def end_of(day: date) -> datetime:
    return timezone.make_aware(datetime.combine(day + timedelta(days=1), time()))


def game_of(user: User, day: date) -> Game | None:
    """The game that is their try of that day.

    One that was stopped without their leaving it, for a match or by staff, is no try.
    """
    played = DailyGame.objects.filter(user=user, deal=day).select_related("game__table").first()
    if played is None:
        return None
    stopped = played.game.ending in (Game.Ending.ABANDONED, Game.Ending.CLOSED)
    return None if stopped and not dealing.person_in(played.game).left else played.game


def begin(user: User) -> Game:
    """Their game of today, which is dealt now if they have had none."""
    day = timezone.localdate()
    if game := game_of(user, day):
        return game
    lineup = choosing.lineup_for(day)
    deal, _ = Deal.objects.get_or_create(
        day=day, defaults={"secret": partial(choosing.new_secret, lineup)}
    )
    try:
        with transaction.atomic():
            game = dealing.deal(user, lineup, NAME, secret=deal.secret, sealed_until=end_of(day))
            DailyGame.objects.update_or_create(user=user, deal=deal, defaults={"game": game})
    except SeatedElsewhereError:
        # A second tap may have got there first.
        if (game := game_of(user, day)) is None:
            raise
    return game


def hand_over(guest: User, member: User) -> None:
    """On a day that both played, the member's own game stays theirs."""
    games = DailyGame.objects.filter(user=guest)
    games.filter(deal__in=DailyGame.objects.filter(user=member).values("deal")).update(user=None)
    games.update(user=member)


def suggest(user: User | None) -> Suggestion | None:
    """For someone with a streak to keep."""
    today = timezone.localdate()
    days = results.days_played(user) if user else set()
    if today in days or not (streak := results.streak(days, today)):
        return None
    detail = f"Make it {streak + 1} days in a row."
    return Suggestion(Rank.DAILY, NAME, detail, "Deal", reverse("solo:daily"), post=True)


def attraction(user: User | None) -> Attraction:
    return Attraction(20, NAME, "Same cards for everyone", reverse("solo:daily"))


def check_access(table: Table, user: User | None) -> str | None:
    """Until midnight, a table shows its cards only to its player and to those who have finished."""
    game = table.game if table.arranged else None
    if not (game and game.sealed and (played := _played(game))):
        return None
    if user and (game.players.filter(user=user).exists() or _has_finished(user, played.deal_id)):
        return None
    return reverse("solo:daily", query={"sealed": "1"})


def theme(table: Table) -> Theme | None:
    played = _played(table.game) if table.arranged else None
    return cloths.theme(played.user_id, NAME, reverse("solo:daily")) if played else None


def notes(game: Game) -> Iterator[Note]:
    if (played := _played(game)) and played.user:
        days = results.streak(results.days_played(played.user), played.deal_id)
        yield Note(f"Your streak: {days} day{pluralize(days)}.", played.user_id)


def onward(game: Game) -> Iterator[Onward]:
    if _played(game):
        label = "See how everyone did" if game.ending == Game.Ending.WON else NAME
        yield Onward(label, reverse("solo:daily"), primary=True)


def _has_finished(user: User, day: date) -> bool:
    own = game_of(user, day)
    return own is not None and own.ended_at is not None


def _played(game: Game | None) -> DailyGame | None:
    return DailyGame.objects.filter(game=game).first() if game and game.sealed_until else None
