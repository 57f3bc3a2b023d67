"""The count at the end of a round."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from whot.cards import Card, points
from whot.rules import Rules

End = Literal["check-up", "blocked", "time"]


@dataclass(frozen=True, slots=True)
class Result:
    end: End
    winners: tuple[int, ...]
    points: tuple[int, ...]
    """Left in each seat's hand."""
    scores: tuple[int, ...]
    """Each seat's running score after this round."""
    out: tuple[int, ...]
    """The seats that this round put out of the match."""


def rank(rules: Rules, hand: Sequence[Card]) -> tuple[int, int]:
    """A key that sorts the best hand first."""
    if rules.ranking == "points":
        return points(hand), len(hand)
    return len(hand), points(hand)


def count_up(
    rules: Rules,
    end: End,
    hands: Sequence[Sequence[Card]],
    playing: Sequence[int],
    scores: tuple[int, ...],
) -> Result:
    ranks = {seat: rank(rules, hands[seat]) for seat in playing}
    best, worst = min(ranks.values()), max(ranks.values())
    winners = tuple(seat for seat in playing if ranks[seat] == best)
    left = tuple(points(hand) for hand in hands)
    out: tuple[int, ...] = ()
    if rules.match == "knockout":
        scores = tuple(
            score if seat in winners else score + left[seat] for seat, score in enumerate(scores)
        )
        out = tuple(seat for seat in playing if scores[seat] >= rules.knockout_at)
    elif rules.match == "elimination":
        out = tuple(seat for seat in playing if ranks[seat] == worst and seat not in winners)
    return Result(end, winners, left, scores, out)
