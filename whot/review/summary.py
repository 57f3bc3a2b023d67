"""A review as sentences, the same on a page and in a terminal."""

from __future__ import annotations

from collections.abc import Sequence

from whot.review.judging import Choice
from whot.review.report import Review
from whot.review.wording import Worded, action, sentence

_VERDICTS = {
    "partial": "No move mattered much in the part of this game that is reviewed.",
    "clean": "No move of yours cost much.",
    "just-the-cards": "That loss was just the cards. No move of yours cost much.",
    "small-slips": "No one move cost much, but small slips added up.",
}


def verdict(review: Review) -> str:
    if review.verdict == "mistakes":
        text = f"{_counted(review.flagged, 'move')} mattered."
        shown = len(review.moments)
        return f"{text} Here are the {shown} that cost most." if review.flagged > shown else text
    if review.choices:
        return _VERDICTS[review.verdict]
    if review.verdict == "just-the-cards":
        return "That loss was just the cards. You had no real choice to make."
    return "You made no real choice, so there is nothing to score."


def score_basis(review: Review) -> str:
    """What the score is made from, and what it leaves out."""
    parts = []
    if review.choices:
        choices = _counted(review.choices, "real choice")
        parts.append(f"You matched the master in {review.matched} of {choices}.")
    if review.house_choices:
        parts.append(
            f"Left out: {_counted(review.house_choices, 'choice')} that the house made for you."
        )
    if review.cut_at is not None:
        parts.append(f"This game was so long that only its first {review.cut_at} moves are judged.")
    return " ".join(parts)


def mistake(choice: Choice, worded: Worded = str) -> str:
    played = action(choice.played, choice.view, worded, past=True)
    return f"You {played}{'' if choice.best.takes_turn else ' without the call, and were caught'}."


def answer(choice: Choice, worded: Worded = str) -> str:
    return f"The master would {action(choice.best, choice.view, worded)}."


def why(choice: Choice, names: Sequence[str], worded: Worded = str) -> str:
    return " ".join(sentence(reason, names, worded) for reason in choice.reasons)


def cost(choice: Choice) -> str:
    played = "games" if choice.view.rules.match == "single" else "rounds"
    return f"A move like that costs about {choice.cost:.0f} wins in 100 {played}."


def _counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"
