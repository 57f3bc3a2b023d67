"""A review as sentences, the same on a page and in a terminal."""

from __future__ import annotations

from collections.abc import Sequence

from whot.review.judging import Choice
from whot.review.report import Review
from whot.review.wording import ENGLISH, Wording, master_would, sentence, you_did


def verdict(review: Review, say: Wording = ENGLISH) -> str:
    if review.verdict == "mistakes":
        flagged, shown = review.flagged, len(review.moments)
        text = say.ngettext("{flagged} move mattered.", "{flagged} moves mattered.", flagged)
        if flagged > shown:
            text += " " + say.gettext("Here are the {shown} that cost most.")
        return text.format(flagged=flagged, shown=shown)
    if missed := len(review.missed_catches):
        return say.ngettext(
            "You missed {missed} chance to Catch somebody who had not made their call.",
            "You missed {missed} chances to Catch somebody who had not made their call.",
            missed,
        ).format(missed=missed)
    if not review.choices:
        if review.verdict == "just-the-cards":
            return say.gettext("That loss was just the cards. You had no real choice to make.")
        return say.gettext("You made no real choice, so there is nothing to score.")
    return {
        "partial": say.gettext("No move mattered much in the part of this game that is reviewed."),
        "clean": say.gettext("No move of yours cost much."),
        "just-the-cards": say.gettext("That loss was just the cards. No move of yours cost much."),
        "small-slips": say.gettext("No one move cost much, but small slips added up."),
        "small-stakes": say.gettext("Little hung on your choices, but there were better ones."),
    }[review.verdict]


def score_basis(review: Review, say: Wording = ENGLISH) -> str:
    """What the score is made from, and what it leaves out."""
    parts = []
    if review.choices:
        text = say.ngettext(
            "You matched the master in {matched} of {choices} real choice.",
            "You matched the master in {matched} of {choices} real choices.",
            review.choices,
        )
        parts.append(text.format(matched=review.matched, choices=review.choices))
    if review.house_choices:
        text = say.ngettext(
            "Left out: {choices} choice that the house made for you.",
            "Left out: {choices} choices that the house made for you.",
            review.house_choices,
        )
        parts.append(text.format(choices=review.house_choices))
    if review.cut_at is not None:
        text = say.gettext("This game was so long that only its first {moves} moves are judged.")
        parts.append(text.format(moves=review.cut_at))
    return " ".join(parts)


def mistake(choice: Choice, say: Wording = ENGLISH) -> str:
    return you_did(choice.played, choice.view, say, uncalled=not choice.best.takes_turn)


def answer(choice: Choice, say: Wording = ENGLISH) -> str:
    return master_would([choice.best], choice.view, say)


def why(choice: Choice, names: Sequence[str], say: Wording = ENGLISH) -> str:
    return " ".join(sentence(reason, names, say) for reason in choice.reasons)


def cost(choice: Choice, say: Wording = ENGLISH) -> str:
    if choice.view.rules.match == "single":
        text = say.gettext("A move like that costs about {wins} wins in 100 games.")
    else:
        text = say.gettext("A move like that costs about {wins} wins in 100 rounds.")
    return text.format(wins=f"{choice.cost:.0f}")
