"""The regions of a table in play, each from what one seat sees."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from math import ceil

from django.utils.safestring import SafeString

from lounge.tables.games.state import GameState
from lounge.tables.screens import words
from lounge.tables.screens.screen import Blank, filled, fragment, joined
from whot import WHOT, Card, SeatView
from whot.moves import CATCH, LAST_CARD, MARKET, PASS, Move

CARDS_IN_A_FAN = 9
CARDS_IN_A_ROW = 10


def centre(view: SeatView) -> dict[str, SafeString]:
    return {
        "market": fragment("market", size=view.market_size),
        "call_card": fragment("call_card", card=view.call_card, points=view.rules.counts_points),
        "demand": fragment("demand", need=view.need, pick=view.pick),
    }


def seat(state: GameState, view: SeatView, number: int) -> SafeString:
    person = state.people[number]
    if person is None or person.status == "left":
        tag = "house"
    elif person.status == "away":
        tag = "away"
    else:
        tag = "offline" if person.line == "offline" else ""
    return fragment(
        "seat",
        seat=number,
        count=view.counts[number],
        to_move=number == view.turn and not view.result and not state.ending,
        out=number not in view.playing,
        called=number in view.called and not view.result,
        tag=tag,
        score=view.scores[number] if view.rules.match == "knockout" else None,
    )


def latest(view: SeatView, round_number: int, names: Sequence[str]) -> SafeString:
    if not view.recent:
        match = view.rules.match != "single"
        text = f"Round {round_number} is dealt" if match else "The cards are dealt"
        return fragment("latest", text=text, kind="deal")
    event, checked_up = view.recent[-1], view.result and view.result.end == "check-up"
    blanks: dict[str, Blank] = {
        "text": words.account(event, names, view.seat),
        "taken": " ".join([f"{seat}:{count}" for seat, count in event.taken]) or None,
    }
    banner = "Check up!" if checked_up else words.banner(event)
    return filled("latest", blanks, kind=event.move.kind, seat=event.seat, banner=banner)


@lru_cache(maxsize=2048)
def prompt(text: str, mine: bool = False) -> SafeString:
    return filled("prompt", {"text": text}, mine=mine)


def hand(view: SeatView) -> SafeString:
    mine = bool(view.legal_moves) and view.seat == view.turn
    return _hand(view.hand, view.legal_moves if mine else (), view.rules.counts_points)


def actions(view: SeatView, away_from: str) -> SafeString:
    """`away_from` is the table's code, for someone whose seat the house is playing."""
    moves = view.legal_moves
    market = MARKET in moves
    return fragment(
        "actions",
        market=market,
        must=market and not any(move.card for move in moves),
        pick=view.pick if market else 0,
        keep=PASS in moves,
        calls=view.rules.last_card != "off",
        last_card=LAST_CARD in moves,
        catches=view.rules.last_card == "enforced",
        catch=CATCH in moves,
        away_from=away_from,
    )


@lru_cache(maxsize=2048)
def _hand(held: tuple[Card, ...], moves: tuple[Move, ...], points: bool) -> SafeString:
    playable = {move.card for move in moves}
    cards = joined([_hand_card(card, card in playable, points) for card in held])
    rows = 1 if len(held) <= CARDS_IN_A_FAN else max(2, ceil(len(held) / CARDS_IN_A_ROW))
    across = ceil(len(held) / rows)
    return filled("hand", {"cards": cards}, rows=rows, across=across, mine=bool(moves))


@cache
def _hand_card(card: Card, playable: bool, points: bool) -> SafeString:
    return fragment("hand_card", card=card, playable=playable, points=points, whot=card == WHOT)
