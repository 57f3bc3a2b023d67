"""Dealing the lesson, offering it, and what follows it."""

from __future__ import annotations

from collections.abc import Iterator

from django.urls import reverse

from accounts.models import User
from lounge.hall.hooks import Rank, Suggestion
from lounge.solo import dealing
from lounge.solo.lesson.guide import guide
from lounge.solo.lineups import LUDO, Lineup
from lounge.solo.models import Choices
from lounge.tables.hooks import Note, Onward, Theme
from lounge.tables.models import Game, Table
from lounge.tables.seating import SeatedElsewhereError
from lounge.tables.values.entries import Speed

NAME = "Learn in two minutes"
# `normal` leaves nothing to chance, so a learner who follows the guide always gets the same game.
LINEUP = Lineup("naija-classic", "normal", (LUDO,))
RULES = LINEUP.rules.but(turn_seconds=None)
# Found by counting up through secrets, for a game that the tests of the lesson would pass.
SECRET = f"{355112:064x}"


def begin(user: User) -> Table:
    try:
        speeds = [Speed.RELAXED, ""]
        return dealing.deal(user, LINEUP, NAME, rules=RULES, secret=SECRET, speeds=speeds).table
    except SeatedElsewhereError as refusal:
        if _is_lesson(refusal.seat.table.game):
            return refusal.seat.table
        raise


def decline(user: User) -> None:
    Choices.objects.update_or_create(user=user, defaults={"declined_lesson": True})


def suggest(user: User | None) -> Suggestion | None:
    """Until they have played any game, or said no."""
    declined = Choices.objects.filter(user=user, declined_lesson=True)
    if user and (user.plays.exists() or declined.exists()):
        return None
    return Suggestion(
        Rank.LESSON,
        "New to Whot?",
        "One short game, with a guide.",
        NAME,
        reverse("solo:lesson"),
        post=True,
        dismiss=reverse("solo:decline_lesson"),
    )


def theme(table: Table) -> Theme | None:
    return Theme(guide=guide) if table.arranged and _is_lesson(table.game) else None


def notes(game: Game) -> Iterator[Note]:
    if _is_lesson(game) and game.ending == Game.Ending.WON:
        person = dealing.person_in(game)
        if person.won:
            yield Note("That is Whot! You are ready for any table in the lounge.", person.user_id)
        else:
            yield Note("This deal can be won: play what the guide points at.", person.user_id)


def onward(game: Game) -> Iterator[Onward]:
    if _is_lesson(game):
        won = dealing.person_in(game).won
        if not won:
            yield Onward("Try again", reverse("solo:lesson"), posts=True, primary=True)
        yield Onward("Climb the ladder", reverse("solo:ladder"), primary=won)


def _is_lesson(game: Game | None) -> bool:
    return game is not None and game.secret == SECRET
