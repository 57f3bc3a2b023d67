"""What the table says: what has just happened, and what to do now."""

from __future__ import annotations

from collections.abc import Sequence

from lounge.rulesets.shapes import worded
from lounge.tables.games.state import GameState
from lounge.tables.values.entries import By
from whot import Card, Effect, Rules, SeatView
from whot.moves import CATCH, LAST_CARD, MARKET, PASS, SEMI_LAST_CARD, Event

CALL_NAMES: dict[object, str] = {LAST_CARD: "Last card", SEMI_LAST_CARD: "Semi last card"}
# Short enough for the strip of a card that shows in a full hand.
POWERS: dict[Effect | None, str] = {
    Effect.HOLD_ON: "Hold on",
    Effect.PICK_TWO: "Pick 2",
    Effect.PICK_THREE: "Pick 3",
    Effect.SUSPENSION: "Suspend",
    Effect.GENERAL_MARKET: "All pick",
    Effect.WHOT: "Any shape",
}


def card_name(card: Card, local: bool) -> str:
    return worded(f"{card.shape} {card.number}", local) if card.shape else "Whot"


def power(card: Card, rules: Rules) -> str:
    """What a card does under these rules, or "" for a plain one."""
    return "Suspend 2" if rules.skips(card) == 2 else POWERS.get(rules.effect_of(card), "")


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"


def describe_move(
    event: Event, names: Sequence[str], viewer: int | None, local: bool, made_by: str = ""
) -> str:
    """A move in a sentence or two, with why anyone got cards.

    `made_by` is By.HOUSE or By.CLOCK if the move was made for a person, and otherwise empty.
    """

    def name(seat: int) -> str:
        return "you" if seat == viewer else names[seat]

    who = "You" if event.seat == viewer else names[event.seat]
    if made_by:
        why = "Time ran out for" if made_by == By.CLOCK else "For"
        who = f"{why} {name(event.seat)}: the house"
    move, taken = event.move, sum(count for _, count in event.taken)
    if move.card:
        text = f"{who} {'decked' if event.decking else 'played'} {card_name(move.card, local)}"
        if move.need:
            text += worded(f" and asked for a {move.need}", local)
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
        text = f"{who} caught {caught} not calling {CALL_NAMES[event.missed]}: {cards(taken)}"
    elif move == PASS:
        text = f"{who} finished decking" if event.decking else f"{who} kept the card"
    else:
        text = f"{who} called {CALL_NAMES[move]}"
    return f"{text}. The pile was shuffled into a new market" if event.reshuffled else text


def describe_recent_moves(
    state: GameState, view: SeatView, names: Sequence[str], local: bool
) -> list[str]:
    """The latest moves, newest first."""
    return [
        describe_move(event, names, view.seat, local, made_by(state, event, by))
        for event, by in zip(reversed(view.recent), reversed(state.recent_by), strict=False)
    ]


def made_by(state: GameState, event: Event, by: str) -> str:
    return by if state.people[event.seat] and by != By.PERSON else ""


def named_in(event: Event) -> tuple[int, ...]:
    """The seats that `describe_move` may call "you"."""
    return event.seat, *event.skipped, *[seat for seat, _ in event.taken]


def banner(event: Event, local: bool) -> str:
    """What a player would call out."""
    if event.move.need:
        return worded(f"I need {event.move.need}!", local)
    if event.effect:
        return f"{event.effect.label}!"
    if event.move in CALL_NAMES:
        return f"{CALL_NAMES[event.move]}!"
    if event.decking and event.move.card:
        return "Double decking!"
    return "Caught!" if event.move == CATCH else ""


def prompt(view: SeatView, names: Sequence[str], local: bool) -> str:
    """One line for a round in progress."""
    moves = view.legal_moves
    if view.seat is not None and view.exposed == view.seat:
        # Where both calls are open, the one button calls Last card, which counts as both.
        if LAST_CARD not in moves:
            return "Quick, call Semi last card!"
        return "Quick, call Last card before you are caught!"
    if view.seat != view.turn:
        if CATCH in moves and view.exposed is not None:
            return f"{names[view.exposed]} forgot {CALL_NAMES[view.missed]}. Catch!"
        return f"Waiting for {names[view.turn]}"
    if view.decking:
        return f"Play {view.wanted[0]}, or tap Done"
    if PASS in moves:
        return "Play the card you drew, or keep it"
    can_play = any(move.card for move in moves)
    options = worded(" or ".join(view.wanted), local)
    if view.pick:
        return f"Defend with {options}, or pick {view.pick}" if can_play else f"Pick {view.pick}"
    if not can_play:
        return "Your turn: nothing to play, so go to market"
    return f"Your turn: {options}"


def last_chance(view: SeatView, names: Sequence[str], local: bool) -> str:
    """The prompt for someone whose next missed turn hands their seat to the house."""
    if view.seat == view.turn:
        return "Move now, or the house takes your seat"
    if view.exposed is not None:
        return prompt(view, names, local)
    return "Miss again and the house takes your seat"
