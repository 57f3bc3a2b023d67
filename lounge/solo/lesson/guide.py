"""What the lesson says at each moment.

There is no script. The guide advises what the `normal` house player would do and says why, so it
has something true to say wherever a learner strays. The deal makes that advice the whole lesson.
"""

from itertools import takewhile

from lounge.tables.screens.words import card_name, cards
from lounge.tables.values.extras import Guidance
from whot import WHOT, Card, Effect, Move, SeatView, house
from whot.moves import CATCH, LAST_CARD, MARKET, Event

# What fits above the hand on the narrowest phone.
LONGEST = 110

# With two players, when the learner is about to play the card.
_DOES = {
    Effect.HOLD_ON: "Hold on: you play again",
    Effect.PICK_TWO: "Pick two: they must take 2 cards",
    Effect.PICK_THREE: "Pick three: they must take 3 cards",
    Effect.SUSPENSION: "Suspension: they miss a turn",
    Effect.GENERAL_MARKET: "General market: they take a card, and you play again",
}
# When the opponent has played the card.
_DID: dict[Effect | None, str] = {
    Effect.HOLD_ON: "Their 1 was Hold on, which gives another turn.",
    Effect.SUSPENSION: "Their 8 was Suspension: you missed a turn.",
    Effect.GENERAL_MARKET: "Their 14 was General market: you took a card.",
}


def guide(view: SeatView) -> Guidance | None:
    if view.result:
        return None
    move = house.choose(view, "normal")
    if move is None:
        return Guidance(_meanwhile(view)) if view.recent else None
    # What was said during the opponent's turn was gone in a second, so it is said again.
    advice = _advice(view, move)
    theirs = takewhile(lambda event: event.seat != view.seat, reversed(view.recent))
    retold = (f"{_DID[event.effect]} {advice}" for event in theirs if event.effect in _DID)
    return Guidance(next((text for text in retold if len(text) <= LONGEST), advice), move)


def _advice(view: SeatView, move: Move) -> str:
    if move == LAST_CARD:
        if len(view.hand) == 1:
            return "Quick, tap Last card! If they catch you first, you take 2 cards."
        return "Two cards left! Tap Last card before you play one, or you can be caught."
    if move == CATCH:
        return "They did not call Last card. Tap Catch, and they take 2 cards."
    if move.card:
        return _play(view, move, move.card)
    if view.pick:
        return f"{_attack(view)} You have none to defend with, so tap Pick {view.pick}."
    asked = f"You have no {view.need} for the Whot" if view.need else "Nothing matches"
    return f"{asked}. Tap Market to take a card."


def _play(view: SeatView, move: Move, card: Card) -> str:
    name, effect = card_name(card, local=False), view.rules.effect_of(card)
    if len(view.hand) == 1:
        return f"Play your {name} to check up. An empty hand wins!"
    if view.pick:
        return f"{_attack(view)} Defend with your {name}, and the pick goes back, bigger."
    if card == WHOT:
        return (
            f"A Whot matches any card, and names the next shape. Play it and ask for a {move.need}."
        )
    if effect:
        return f"Play your {name}. The {card.number} is {_DOES[effect]}."
    if view.need:
        return f"The Whot asked for a {view.need}. Play your {name}."
    if card.shape != view.call_card.shape:
        return f"The same number matches too, in any shape. Play your {name} on the {card.number}."
    if not view.recent:
        return f"Be first to empty your hand. Match the call card’s shape: tap your {name}."
    return f"A {card.shape} goes on a {card.shape}. Play your {name}."


def _attack(view: SeatView) -> str:
    effect = view.rules.effect_of(view.call_card)
    assert effect is not None
    return f"Their {view.call_card.number} is {effect.label}!"


def _meanwhile(view: SeatView) -> str:
    """While the opponent is to move."""
    event = view.recent[-1]
    if event.seat == view.seat:
        return _after_own(view, event)
    if event.move == LAST_CARD:
        return "They called Last card: they are about to have only one."
    if event.move == CATCH:
        return "Caught! Next time, tap Last card before you play down to one card."
    return _DID.get(event.effect, "Their turn.")


def _after_own(view: SeatView, event: Event) -> str:
    if event.move == MARKET:
        taken = sum(count for _, count in event.taken)
        return f"You took {cards(taken)}, and that ends your turn."
    if view.pick:
        return f"Now they must take {view.pick}, unless they have a {view.call_card.number} too."
    if view.need:
        return f"Now they must play a {view.need} or a Whot, or go to market."
    return "Good. Now they must match your card, or go to market."
