"""Dealing today's deal, and what its table shows."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from functools import partial

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts import keeping
from accounts.facts import Fact
from accounts.models import User
from lounge.hall.lounge_cards import FACTS, LoungeCard, Rank, Suggestion, Tile
from lounge.lib.languages import Words
from lounge.lib.querysets import compiled_once
from lounge.solo.daily import choosing, results
from lounge.solo.dealing import SEAT
from lounge.solo.deals import attempts
from lounge.solo.models import Attempt, Deal
from lounge.tables.models import Game
from lounge.tables.values.extras import ResultButton, ResultNote

_PLAYS_DAILY = Fact(FACTS, lambda user: Attempt.objects.filter(user=user, deal__day__isnull=False))


def end_of(day: date) -> datetime:
    return timezone.make_aware(datetime.combine(day + timedelta(days=1), time()))


def of(day: date) -> Deal | None:
    """None until somebody has asked to play it."""
    return _of_day.first(day)


_of_day = compiled_once(lambda day: Deal.objects.filter(day=day))


def begin(user: User) -> Game:
    """Their game of today, which is dealt now if they have had none."""
    day = timezone.localdate()
    lineup = choosing.lineup_for(day)
    terms = attempts.terms_of(lineup, end_of(day))
    deal, _new = Deal.objects.get_or_create(
        day=day, defaults={"secret": partial(choosing.new_secret, lineup), **terms}
    )
    return attempts.begin(DailyTable, user, deal)


def invite_to_keep_streak(game: Game) -> None:
    user = game.dealt_in[SEAT].user
    if game.ending == Game.Ending.WON and user and user.is_guest and results.streak_of(user) > 1:
        keeping.invite(user.pk, "streak")


class DailyCard(LoungeCard):
    def suggestion(self) -> Suggestion | None:
        """For someone with a streak to keep."""
        if not (self.user and _PLAYS_DAILY.holds_for(self.user)):
            return None
        today, days = timezone.localdate(), results.days_played(self.user)
        if today in days or not (streak := results.streak(days, today)):
            return None
        detail = ngettext(
            "Make it %(days)d day in a row.", "Make it %(days)d days in a row.", streak + 1
        ) % {"days": streak + 1}
        title = _("Today’s deal")
        return Suggestion(Rank.DAILY, title, detail, _("Deal"), reverse("solo:daily"), post=True)

    def tile(self) -> Tile:
        return Tile(20, _("Today’s deal"), _("Same cards for everyone"), reverse("solo:daily"))


class DailyTable(attempts.DealTable):
    """Its replay stays sealed until midnight even for its player, since strangers play it too."""

    key = "daily"
    name = label = "Today’s deal"
    back_label = gettext_lazy("Today’s deal")

    def notes(self, game: Game) -> Iterator[ResultNote]:
        if self.deal and self.deal.day and (user := game.dealt_in[SEAT].user):
            days = results.streak(results.days_played(user), self.deal.day)
            yield ResultNote(Words(_streak_in_words, days), user.pk)

    def buttons(self, game: Game) -> Iterator[ResultButton]:
        finished = game.ending == Game.Ending.WON
        label = gettext_lazy("See how everyone did") if finished else self.back_label
        yield ResultButton(label, self.address(), primary=True)


def _streak_in_words(days: int) -> str:
    text = ngettext("Your streak: %(days)d day.", "Your streak: %(days)d days.", days)
    return text % {"days": days}
