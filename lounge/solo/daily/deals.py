"""Dealing today's deal, and what its table shows."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from functools import partial

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from lounge.hall.lounge_cards import LoungeCard, Rank, Suggestion, Tile
from lounge.solo import cloths, dealing
from lounge.solo.daily import choosing, results
from lounge.solo.models import DailyGame, Deal
from lounge.tables.kinds import OneGame
from lounge.tables.models import Game
from lounge.tables.seating import SeatedElsewhereError
from lounge.tables.values.extras import ResultButton, ResultNote, Theme

NAME = "Today’s deal"


def end_of(day: date) -> datetime:
    return timezone.make_aware(datetime.combine(day + timedelta(days=1), time()))


def game_of(user: User, day: date) -> Game | None:
    """Their one attempt at that day's deal.

    One that was stopped without their leaving it, for a match or by staff, does not count.
    """
    played = DailyGame.objects.filter(user=user, deal=day).select_related("game__table").first()
    if played is None:
        return None
    stopped = played.game.ending in (Game.Ending.ABANDONED, Game.Ending.CLOSED)
    return None if stopped and not dealing.result_of(played.game).left else played.game


def begin(user: User) -> Game:
    """Their game of today, which is dealt now if they have had none."""
    day = timezone.localdate()
    if game := game_of(user, day):
        return game
    lineup = choosing.lineup_for(day)
    deal, _new = Deal.objects.get_or_create(
        day=day, defaults={"secret": partial(choosing.new_secret, lineup)}
    )
    try:
        with transaction.atomic():
            game = dealing.deal(
                DailyTable, user, lineup, NAME, secret=deal.secret, sealed_until=end_of(day)
            )
            DailyGame.objects.update_or_create(user=user, deal=deal, defaults={"game": game})
    except SeatedElsewhereError:
        # A second tap may have got there first.
        if (game := game_of(user, day)) is None:
            raise
    return game


def merge_guest(guest: User, member: User) -> None:
    """On a day that both played, the member's own game stays theirs."""
    games = DailyGame.objects.filter(user=guest)
    games.filter(deal__in=DailyGame.objects.filter(user=member).values("deal")).update(user=None)
    games.update(user=member)


class DailyCard(LoungeCard):
    def suggestion(self) -> Suggestion | None:
        """For someone with a streak to keep."""
        today = timezone.localdate()
        days = results.days_played(self.user) if self.user else set()
        if today in days or not (streak := results.streak(days, today)):
            return None
        detail = _("Make it %(days)d days in a row.") % {"days": streak + 1}
        return Suggestion(Rank.DAILY, NAME, detail, _("Deal"), reverse("solo:daily"), post=True)

    def tile(self) -> Tile:
        return Tile(20, NAME, _("Same cards for everyone"), reverse("solo:daily"))


class DailyTable(OneGame):
    key, label = "daily", NAME

    def turns_away(self, user: User | None) -> str | None:
        """Until midnight, it shows its cards only to its player and to those who have finished."""
        game = self.table.game
        if not (game and game.sealed):
            return None
        if user and (game.players.filter(user=user).exists() or _has_finished_today(user)):
            return None
        return reverse("solo:daily", query={"sealed": "1"})

    def theme(self) -> Theme:
        played = _played(self.table.game)
        return cloths.theme(played.user_id, NAME, reverse("solo:daily")) if played else Theme()

    def notes(self, game: Game) -> Iterator[ResultNote]:
        if (played := _played(game)) and played.user:
            days = results.streak(results.days_played(played.user), played.deal_id)
            text = ngettext("Your streak: %(days)d day.", "Your streak: %(days)d days.", days)
            yield ResultNote(text % {"days": days}, played.user_id)

    def buttons(self, game: Game) -> Iterator[ResultButton]:
        if _played(game):
            label = _("See how everyone did") if game.ending == Game.Ending.WON else NAME
            yield ResultButton(label, reverse("solo:daily"), primary=True)


def _has_finished_today(user: User) -> bool:
    own = game_of(user, timezone.localdate())
    return own is not None and own.ended_at is not None


def _played(game: Game | None) -> DailyGame | None:
    return DailyGame.objects.filter(game=game).first() if game else None
