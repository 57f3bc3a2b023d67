"""A review of one seat's whole game: its score, the moments that mattered, and a verdict."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from whot.game import Game
from whot.moves import CATCH, Move
from whot.record import Record
from whot.review.judging import Choice, is_forced, judge, judge_caught
from whot.review.options import Options
from whot.view import SeatView

MOST_MOMENTS = 3
# A loss is called "just the cards" when all the seat's moves together cost less than this.
JUST_THE_CARDS = 10.0
# It also needs this score. The normal house player scores about 80, and random play about 45.
GOOD_SCORE = 70
# A review stops at whichever of these comes first, so that no game can make it slow.
MOST_STEPS = 4000
MOST_PLANS = 6000

Outcome = Literal["won", "lost", "unfinished"]
Verdict = Literal[
    "mistakes", "missed-catch", "partial", "clean", "just-the-cards", "small-slips", "small-stakes"
]


class Step(NamedTuple):
    game: Game
    """After a deal, a move or a count."""
    in_person: bool = True
    """False for a move that the house made in a person's place."""


class Moment(NamedTuple):
    at: int
    """How many steps after the first deal the position stood."""
    round_number: int
    choice: Choice


class Review(NamedTuple):
    seat: int
    outcome: Outcome
    score: int | None
    """The percentage of what was at stake that the seat kept. None with no real choice."""
    choices: int
    matched: int
    """The choices in which the move was as good as the master's."""
    flagged: int
    cost: float
    """Of all the choices together."""
    moments: tuple[Moment, ...]
    """The costliest flagged choices, in the order they were made."""
    house_choices: int
    """Choices that the house made for the seat, which are left out."""
    cut_at: int | None
    """The step at which a very long game's review stopped."""
    missed_catches: tuple[int, ...] = ()
    """The steps at which the seat could have caught somebody who then got away. None is scored."""

    @property
    def has_good_score(self) -> bool:
        return self.score is None or self.score >= GOOD_SCORE

    @property
    def verdict(self) -> Verdict:
        if self.moments:
            return "mistakes"
        if self.missed_catches:
            return "missed-catch"
        if self.cut_at is not None or self.house_choices > self.choices:
            return "partial"
        if self.cost >= JUST_THE_CARDS:
            return "small-slips"
        if self.outcome != "lost" or self.house_choices:
            return "clean"
        return "just-the-cards" if self.has_good_score else "small-stakes"


def review(record: Record, seat: int) -> Review:
    """A record does not say who made a move, so every one of the seat's is taken as its own."""
    if not 0 <= seat < len(record.players):
        raise IndexError(f"This game has no seat {seat}")
    winners = record.result.winners
    outcome: Outcome = "won" if seat in winners else "lost" if winners else "unfinished"
    return review_steps(map(Step, record.replay()), seat, outcome)


def review_steps(steps: Iterable[Step], seat: int, outcome: Outcome) -> Review:
    finder = ChoiceFinder(seat)
    found = list(finder.moments(steps))
    choices = [moment.choice for moment in found]
    cost, stake = sum(one.cost for one in choices), sum(one.stake for one in choices)
    # A forgotten call and a poor card can share a position, which is shown once.
    by_cost = sorted(found, key=lambda moment: moment.choice.cost)
    flagged = {moment.at: moment for moment in by_cost if moment.choice.flagged}
    costliest = sorted(flagged.values(), key=lambda moment: -moment.choice.cost)[:MOST_MOMENTS]
    return Review(
        seat=seat,
        outcome=outcome,
        score=round(100 * (1 - cost / stake)) if choices else None,
        choices=len(choices),
        matched=sum(not one.cost for one in choices),
        flagged=len(flagged),
        cost=cost,
        moments=tuple(sorted(costliest, key=lambda moment: moment.at)),
        house_choices=finder.house_choices,
        cut_at=finder.cut_at,
        missed_catches=tuple(finder.missed_catches),
    )


class ChoiceFinder:
    """Finds one seat's choices in a game, and judges each from that seat's view alone."""

    def __init__(self, seat: int) -> None:
        self.seat = seat
        self.house_choices = 0
        self.cut_at: int | None = None
        self.missed_catches: list[int] = []

    def moments(self, steps: Iterable[Step]) -> Iterator[Moment]:
        """Every real choice, flagged or not."""
        plans_weighed, is_present = 0, True
        uncalled: tuple[int, SeatView, Move] | None = None
        for at, ((before, _), (after, in_person)) in enumerate(pairwise(steps)):
            if at >= MOST_STEPS or plans_weighed >= MOST_PLANS:
                self.cut_at = at
                return
            # Skip a step that is a deal or a count.
            if not after.round.recent or after.round.recent is before.round.recent:
                continue
            seat, move = after.round.recent[-1][:2]
            if seat == self.seat:
                is_present = in_person
            if is_present and move != CATCH and self._got_away(before, after):
                self.missed_catches.append(at)
            if move == CATCH and before.round.exposed == self.seat and uncalled:
                yield Moment(uncalled[0], before.round_number, judge_caught(*uncalled[1:]))
            if seat != self.seat or not move.takes_turn:
                continue
            view = before.view(seat)
            if move.card:
                uncalled = (at, view, move) if in_person else None
            if is_forced(view, move):
                continue
            if not in_person:
                self.house_choices += 1
                continue
            options = Options(view)
            plans_weighed += options.plans_weighed
            if choice := judge(options, move):
                yield Moment(at, before.round_number, choice)

    def _got_away(self, before: Game, after: Game) -> bool:
        """Whether this step ended the seat's chance to catch somebody."""
        exposed = before.round.exposed
        return exposed not in (None, after.round.exposed) and CATCH in before.legal_moves(self.seat)
