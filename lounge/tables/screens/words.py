"""What the table says: what has just happened, and what to do now."""

from __future__ import annotations

from collections.abc import Sequence

from whot import Card, Effect, SeatView
from whot.moves import CATCH, LAST_CARD, MARKET, PASS, Event


def card_name(card: Card) -> str:
    return f"{card.shape} {card.number}" if card.shape else "Whot"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"


def account(event: Event, names: Sequence[str], viewer: int | None) -> str:
    """A move in a sentence or two, with why anyone got cards."""

    def name(seat: int) -> str:
        return "you" if seat == viewer else names[seat]

    who = "You" if event.seat == viewer else names[event.seat]
    move, taken = event.move, sum(count for _, count in event.taken)
    if move.card:
        text = f"{who} played {card_name(move.card)}"
        if move.need:
            text += f" and asked for a {move.need}"
        elif event.skipped:
            text += f", suspending {listed([name(seat) for seat in event.skipped])}"
        elif event.effect is Effect.GENERAL_MARKET:
            text += ": everyone else takes a card"
        elif event.effect:
            text += f": {event.effect.label}"
    elif move == MARKET:
        text = f"{who} picked {cards(taken)}" if event.owed else f"{who} went to market"
    elif move == CATCH:
        caught = name(event.taken[0][0]) if event.taken else "someone"
        text = f"{who} caught {caught} not calling Last card: {cards(taken)}"
    else:
        text = f"{who} called Last card" if move == LAST_CARD else f"{who} kept the card"
    return f"{text}. The pile was shuffled into a new market" if event.reshuffled else text


def named_in(event: Event) -> tuple[int, ...]:
    """The seats that `account` may call "you"."""
    return event.seat, *event.skipped, *[seat for seat, _ in event.taken]


def banner(event: Event) -> str:
    """What a player would call out."""
    if event.move.need:
        return f"I need {event.move.need}!"
    if event.effect:
        return f"{event.effect.label}!"
    return {LAST_CARD: "Last card!", CATCH: "Caught!"}.get(event.move, "")


def prompt(view: SeatView, names: Sequence[str]) -> str:
    """One line for a round in progress."""
    moves = view.legal_moves
    if view.seat is not None and view.exposed == view.seat:
        return "Quick, call Last card before you are caught!"
    if view.seat != view.turn:
        if CATCH in moves and view.exposed is not None:
            return f"{names[view.exposed]} forgot Last card. Catch!"
        return f"Waiting for {names[view.turn]}"
    if PASS in moves:
        return "Play the card you drew, or keep it"
    can_play = any(move.card for move in moves)
    options = " or ".join(view.wanted)
    if view.pick:
        return f"Defend with {options}, or pick {view.pick}" if can_play else f"Pick {view.pick}"
    if not can_play:
        return "Your turn: nothing to play, so go to market"
    return f"Your turn: {options}"
