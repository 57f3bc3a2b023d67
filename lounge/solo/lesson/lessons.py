"""Dealing the lesson, offering it, and what follows it."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.facts import Fact
from accounts.models import User
from lounge.hall.lounge_cards import FACTS, LoungeCard, Rank, Suggestion
from lounge.solo import dealing
from lounge.solo.lesson.guide import guide
from lounge.solo.lineups import LUDO, Lineup
from lounge.solo.models import Choices
from lounge.tables.kinds import OneGame
from lounge.tables.models import Game, Player, Table
from lounge.tables.seating import SeatedElsewhereError
from lounge.tables.values.entries import Speed
from lounge.tables.values.extras import ResultButton, ResultNote, Theme

NAME = "Learn in two minutes"
# `normal` leaves nothing to chance, so a learner who follows the guide always gets the same game.
LINEUP = Lineup("naija-classic", "normal", (LUDO,))
RULES = LINEUP.rules.but(turn_seconds=None)
# Found by trying secrets in turn, until one dealt a game that passed the lesson's tests.
SECRET = f"{355112:064x}"

_HAS_PLAYED = Fact(FACTS, lambda user: Player.objects.filter(user=user))
_HAS_DECLINED = Fact(FACTS, lambda user: Choices.objects.filter(user=user, declined_lesson=True))


def begin(user: User) -> Table:
    try:
        speeds = [Speed.RELAXED, ""]
        game = dealing.deal(
            LessonTable, user, LINEUP, NAME, rules=RULES, secret=SECRET, speeds=speeds
        )
        return game.table
    except SeatedElsewhereError as refusal:
        if refusal.seat.table.kind == LessonTable.key:
            return refusal.seat.table
        raise


def decline(user: User) -> None:
    Choices.objects.update_or_create(user=user, defaults={"declined_lesson": True})


class LessonCard(LoungeCard):
    def suggestion(self) -> Suggestion | None:
        """Until they have played any game, or said no."""
        if self.user and (_HAS_PLAYED.holds_for(self.user) or _HAS_DECLINED.holds_for(self.user)):
            return None
        return Suggestion(
            Rank.LESSON,
            _("New to Whot?"),
            _("One short game, with a guide."),
            _("Learn in two minutes"),
            reverse("solo:lesson"),
            post=True,
            dismiss=reverse("solo:decline_lesson"),
        )


class LessonTable(OneGame):
    key, label = "lesson", "The lesson"

    def theme(self) -> Theme:
        return Theme(guide=guide)

    def notes(self, game: Game) -> Iterator[ResultNote]:
        if game.ending != Game.Ending.WON:
            return
        result = dealing.result_of(game)
        if result.won:
            text = gettext_lazy("That is Whot! You are ready for any table in the lounge.")
        else:
            text = gettext_lazy("This deal can be won: play what the guide points at.")
        yield ResultNote(text, result.user_id)

    def buttons(self, game: Game) -> Iterator[ResultButton]:
        won = dealing.result_of(game).won
        if not won:
            yield ResultButton(
                gettext_lazy("Try again"), reverse("solo:lesson"), posts=True, primary=True
            )
        yield ResultButton(gettext_lazy("Climb the ladder"), reverse("solo:ladder"), primary=won)
