"""What the lesson says at each moment.

There is no script. The guide advises what the `normal` house player would do and says why, so it
has something true to say wherever a learner strays. The deal makes that advice the whole lesson.
"""

from itertools import takewhile

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django_stubs_ext import StrOrPromise

from lounge.rulesets.shapes import worded
from lounge.tables.screens.words import card_name
from lounge.tables.values.extras import Guidance
from whot import WHOT, Card, Effect, Move, SeatView, house
from whot.moves import CATCH, LAST_CARD, MARKET, Event

# What fits above the hand on the narrowest phone.
LONGEST = 110

# With two players, when the learner is about to play the card.
_DOES = {
    Effect.HOLD_ON: gettext_lazy("The %(number)s is Hold on: you play again."),
    Effect.PICK_TWO: gettext_lazy("The %(number)s is Pick two: they must take 2 cards."),
    Effect.PICK_THREE: gettext_lazy("The %(number)s is Pick three: they must take 3 cards."),
    Effect.SUSPENSION: gettext_lazy("The %(number)s is Suspension: they miss a turn."),
    Effect.GENERAL_MARKET: gettext_lazy(
        "The %(number)s is General market: they take a card, and you play again."
    ),
}
# When the opponent has played the card.
_DID: dict[Effect | None, StrOrPromise] = {
    Effect.HOLD_ON: gettext_lazy("Their 1 was Hold on, which gives another turn."),
    Effect.SUSPENSION: gettext_lazy("Their 8 was Suspension: you missed a turn."),
    Effect.GENERAL_MARKET: gettext_lazy("Their 14 was General market: you took a card."),
}


def guide(view: SeatView, local: bool = False) -> Guidance | None:
    if view.result:
        return None
    move = house.choose(view, "normal")
    if move is None:
        return Guidance(_meanwhile(view, local)) if view.recent else None
    # What was said during the opponent's turn was gone in a second, so it is said again.
    advice = _advice(view, move, local)
    theirs = takewhile(lambda event: event.seat != view.seat, reversed(view.recent))
    retold = (f"{_DID[event.effect]} {advice}" for event in theirs if event.effect in _DID)
    return Guidance(next((text for text in retold if len(text) <= LONGEST), advice), move)


def _advice(view: SeatView, move: Move, local: bool) -> str:
    if move == LAST_CARD:
        if len(view.hand) == 1:
            return _("Quick, tap Last card! If they catch you first, you take 2 cards.")
        return _("Two cards left! Tap Last card before you play one, or you can be caught.")
    if move == CATCH:
        return _("They did not call Last card. Tap Catch, and they take 2 cards.")
    if move.card:
        return _play(view, move, move.card, local)
    if view.pick:
        advice = _("You have none to defend with, so tap Pick %(count)s.") % {"count": view.pick}
        return f"{_attack(view)} {advice}"
    if view.need:
        return _("You have no %(shape)s for the Whot. Tap Market to take a card.") % {
            "shape": worded(view.need, local)
        }
    return _("Nothing matches. Tap Market to take a card.")


def _play(view: SeatView, move: Move, card: Card, local: bool) -> str:
    name, effect = card_name(card, local), view.rules.effect_of(card)
    if len(view.hand) == 1:
        return _("Play your %(card)s to check up. An empty hand wins!") % {"card": name}
    if view.pick:
        advice = _("Defend with your %(card)s, and the pick goes back, bigger.") % {"card": name}
        return f"{_attack(view)} {advice}"
    if card == WHOT:
        text = _(
            "A Whot matches any card, and names the next shape. Play it and ask for %(shape)s."
        )
        return text % {"shape": worded(f"a {move.need}", local)}
    play = _("Play your %(card)s.") % {"card": name}
    if effect:
        return " ".join([play, _DOES[effect] % {"number": card.number}])
    if view.need:
        asked = _("The Whot asked for %(shape)s.") % {"shape": worded(f"a {view.need}", local)}
        return f"{asked} {play}"
    if card.shape != view.call_card.shape:
        return _(
            "The same number matches too, in any shape. Play your %(card)s on the %(number)s."
        ) % {"card": name, "number": card.number}
    if not view.recent:
        return _("Be first to empty your hand. Match the call card’s shape: tap your %(card)s.") % {
            "card": name
        }
    goes = _("%(shape)s goes on %(shape)s.") % {"shape": worded(f"a {card.shape}", local)}
    return f"{capfirst(goes)} {play}"


def _attack(view: SeatView) -> str:
    effect = view.rules.effect_of(view.call_card)
    assert effect is not None
    return _("Their %(number)s is %(call)s!") % {
        "number": view.call_card.number,
        "call": effect.label,
    }


def _meanwhile(view: SeatView, local: bool) -> str:
    """While the opponent is to move."""
    event = view.recent[-1]
    if event.seat == view.seat:
        return _after_own(view, event, local)
    if event.move == LAST_CARD:
        return _("They called Last card: they are about to have only one.")
    if event.move == CATCH:
        return _("Caught! Next time, tap Last card before you play down to one card.")
    return str(_DID.get(event.effect, _("Their turn.")))


def _after_own(view: SeatView, event: Event, local: bool) -> str:
    if event.move == MARKET:
        taken = sum(count for _seat, count in event.taken)
        return ngettext(
            "You took %(count)s card, and that ends your turn.",
            "You took %(count)s cards, and that ends your turn.",
            taken,
        ) % {"count": taken}
    if view.pick:
        return _("Now they must take %(count)s, unless they have a %(number)s too.") % {
            "count": view.pick,
            "number": view.call_card.number,
        }
    if view.need:
        text = _("Now they must play %(shape)s or a Whot, or go to market.")
        return text % {"shape": worded(f"a {view.need}", local)}
    return _("Good. Now they must match your card, or go to market.")
