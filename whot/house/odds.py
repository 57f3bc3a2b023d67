"""Card counting: what the other players may be holding, from what the whole table has seen.

A set of cards is an integer with one bit for each card of two full packs, so counting is cheap.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from whot.cards import SHAPE_CARDS, WHOT, Card, Shape
from whot.legality import matches
from whot.moves import MARKET
from whot.rules import Rules
from whot.view import SeatView


def _copies() -> dict[Card, int]:
    found = dict.fromkeys((*SHAPE_CARDS, WHOT), 0)
    for bit, card in enumerate(Rules(two_packs_from=2).pack(2)):
        found[card] |= 1 << bit
    return found


_COPIES = _copies()
ANY = sum(_COPIES.values())
WHOTS = _COPIES[WHOT]
_WORTH = {
    worth: sum(copies for card, copies in _COPIES.items() if card.points == worth)
    for worth in {card.points for card in _COPIES}
}


@cache
def numbered(*numbers: int | None) -> int:
    return sum(copies for card, copies in _COPIES.items() if card.number in numbers)


@cache
def followers(call_card: Card, need: Shape | None = None) -> int:
    """The cards that can be played on this one when no pick is owed."""
    return sum(copies for card, copies in _COPIES.items() if matches(card, call_card, need))


def defences(rules: Rules, call_card: Card) -> int:
    """The cards that answer a pick."""
    same = 0 if rules.defence == "none" else numbered(call_card.number)
    return same | WHOTS if rules.whot_blocks_pick else same


def as_set(cards: Iterable[Card]) -> int:
    found = 0
    for card in cards:
        spare = _COPIES[card] & ~found
        found |= spare & -spare
    return found


_pack_set = cache(as_set)


class Odds:
    """One seat's probabilities for the hands that it cannot see."""

    def __init__(self, view: SeatView) -> None:
        pack = _pack_set(view.rules.pack(len(view.playing)))
        self.unseen = pack & ~as_set(view.hand + view.pile)
        self._chances: dict[tuple[int, int], float] = {}
        self._hands: dict[int, list[tuple[int, int, int]]] = {}
        for seat, hand in read_hands(view).items():
            maybes = [maybe & self.unseen or self.unseen or ANY for maybe in hand]
            self._hands[seat] = [
                (maybe, maybe.bit_count(), maybes.count(maybe)) for maybe in dict.fromkeys(maybes)
            ]

    def holds(self, seat: int, cards: int, draws: int = 0) -> float:
        """The chance that this seat holds one of these cards, after drawing so many more."""
        if (none := self._chances.get((seat, cards))) is None:
            none = 1.0
            for maybe, size, count in self._hands[seat]:
                none *= (1 - (cards & maybe).bit_count() / size) ** count
            self._chances[seat, cards] = none
        return 1 - none * (1 - share(cards, self.unseen)) ** draws if draws else 1 - none

    def overlap(self, seat: int, cards: int, wanted: int) -> float:
        """The chance that one of `cards`, played by this seat, is also one of `wanted`."""
        both = either = 0.0
        for maybe, size, count in self._hands[seat]:
            both += count * (cards & maybe & wanted).bit_count() / size
            either += count * (cards & maybe).bit_count() / size
        return both / either if either else 0.0

    def points(self, seat: int) -> float:
        """The points that this seat can be expected to hold."""
        return sum(count * mean_points(maybe) for maybe, _, count in self._hands[seat])


def share(cards: int, among: int) -> float:
    return (cards & among).bit_count() / (among.bit_count() or 1)


def mean_points(cards: int) -> float:
    total = sum(worth * (cards & worth_it).bit_count() for worth, worth_it in _WORTH.items())
    return total / (cards.bit_count() or 1)


def read_hands(view: SeatView) -> dict[int, list[int]]:
    """For each card in each other hand, the cards it might be; the longest held come first."""
    sizes = list(view.counts)
    for event in view.recent:
        sizes[event.seat] += event.move.card is not None
        for seat, count in event.taken:
            sizes[seat] -= count
    hands = {seat: [ANY] * sizes[seat] for seat in view.playing if seat != view.seat}
    for event in view.recent:
        if hand := hands.get(event.seat):
            if event.move.card:
                _take_out(hand, event.move.card)
            elif event.move == MARKET and not event.free:
                # Most people go to market only when they have nothing to play.
                lacks = followers(event.facing, event.asked)
                if event.owed:
                    lacks = defences(view.rules, event.facing)
                hand[:] = [maybe & ~lacks for maybe in hand]
        for seat, count in event.taken:
            if seat in hands:
                hands[seat] += [ANY] * count
    return hands


def _take_out(hand: list[int], card: Card) -> None:
    for place, maybe in enumerate(hand):
        if maybe & _COPIES[card]:
            del hand[place]
            return
    # They held this card back, so their trips to market proved nothing.
    hand[:] = [ANY] * (len(hand) - 1)
