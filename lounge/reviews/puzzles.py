"""A costly move from a review, shown as a position in which to try other moves."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from lounge.rulesets.shapes import wording
from lounge.tables.models import Player
from lounge.tables.screens import words
from whot import WHOT, Card, Move, SeatView
from whot.moves import MARKET, PASS, PLAYS
from whot.review import summary
from whot.review.judging import FLAGGED_FROM, Choice
from whot.review.report import Moment
from whot.review.wording import CALL_NAMES, you_did

FEWEST_RECENT = 3


class Puzzle(NamedTuple):
    at: int
    round_number: int
    view: SeatView
    others: list[tuple[Player, int, int]]
    """With each one's cards and running score, in playing order."""
    score: int
    recent: list[str]
    """Oldest first."""
    hand: list[tuple[Card, bool]]
    """With whether each can be played."""
    buttons: list[tuple[Move, str]]
    shapes: tuple[Move, ...]
    """The Whot's moves, once it has been tapped."""
    tried: Move | None
    reply: str
    solved: bool
    mistake: str
    answer: str
    why: str
    cost: str


def puzzle_for(moment: Moment, players: Sequence[Player], local: bool, attempt: str) -> Puzzle:
    """`attempt` is the move being tried, as a form sends it, or empty."""
    choice, view, in_words = moment.choice, moment.choice.view, wording(local)
    names = [player.name for player in players]
    playable = {move.card for move in choice.costs}
    tried = next((move for move in choice.costs if str(move) == attempt), None)
    asking = WHOT in playable and attempt.partition(":")[0] == str(WHOT)
    reply = ""
    if tried:
        reply = f"{you_did(tried, view, in_words)} {_verdict(choice, tried)}"
    elif asking:
        reply = _("Which shape do you need?")
    elif attempt:
        reply = _("That move is not open here. Try another.")
    return Puzzle(
        at=moment.at,
        round_number=moment.round_number,
        view=view,
        others=[(players[seat], view.counts[seat], view.scores[seat]) for seat in view.others],
        score=view.scores[view.turn],
        recent=[
            words.describe_move(event, names, view.seat, local=local)
            for event in view.recent[-max(FEWEST_RECENT, len(view.playing)) :]
        ],
        hand=[(card, card in playable) for card in view.hand],
        buttons=[(move, _label(move, view)) for move in choice.costs if not move.card],
        shapes=PLAYS[WHOT] if asking else (),
        tried=tried,
        reply=reply,
        solved=tried is not None and _is_good(choice, tried),
        mistake=summary.mistake(choice, in_words),
        answer=summary.answer(choice, in_words),
        why=summary.why(choice, names, in_words),
        cost=summary.cost(choice, in_words),
    )


def _is_good(choice: Choice, move: Move) -> bool:
    return choice.costs[move] < FLAGGED_FROM / 2


def _verdict(choice: Choice, tried: Move) -> str:
    if tried == choice.best:
        return _("Yes, that is the master's move!")
    if _is_good(choice, tried):
        return _("That is about as good as the master's move.")
    if tried == choice.played:
        return _("That is what you did in the game. Try another.")
    if choice.costs[tried] < choice.cost - FLAGGED_FROM / 2:
        return _("That beats your move in the game, but there is better. Try another.")
    return _("There is better. Try another.")


def _label(move: Move, view: SeatView) -> str:
    if move == MARKET:
        return _("Pick %(count)s") % {"count": view.pick} if view.pick else _("Go to market")
    if move == PASS:
        return _("Stop there") if view.decking else _("Keep the card")
    return _("Call %(call)s") % {"call": CALL_NAMES[move]}
