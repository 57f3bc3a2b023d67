"""The features by which the master scores a plan for its turn. weights.json has their weights."""

from __future__ import annotations

from functools import partial, reduce
from operator import or_
from typing import NamedTuple

from whot.cards import WHOT, Card, Effect, points
from whot.house.odds import WHOTS, Odds, as_set, defences, followers, numbered, share
from whot.house.turn_plans import Plan
from whot.moves import MARKET
from whot.rules import PICKS
from whot.view import SeatView

Features = dict[str, float]


class Kept(NamedTuple):
    """A hand as a plan leaves it. The sets of cards are those of `odds`."""

    size: int
    held: int
    playable_on: int
    guarded: int
    """The picks that it can defend against."""
    features: Features


class Analysis:
    """What one seat can work out about the position, shared by all its plans for a move."""

    def __init__(self, view: SeatView) -> None:
        self.view = view
        self.rules = rules = view.rules
        self.odds = Odds(view)
        self.others = view.others
        self.again = numbered(rules.hold_on, rules.general_market)
        if len(self.others) == 1:
            self.again |= numbered(rules.suspension)
        self.picks = numbered(rules.pick_two, rules.pick_three)
        # Both run from near 0 to 1: someone is about to check up; the round is about to block.
        self.danger = 1 / min(view.counts[seat] for seat in self.others)
        spare = view.market_size + (len(view.pile) if rules.empty_market == "reshuffle" else 0)
        self.blocking = 1 / (1 + (spare / 8) ** 2)
        # Plans share most of their cards, so what is known of each is worked out once.
        plain = set(view.hand) - {WHOT}
        self.followers = {card: followers(card) for card in plain}
        self.effects = {card: rules.effect_of(card) for card in plain}
        self.placings = {card: share(followers(card), self.odds.unseen) for card in plain}
        self.blocks = {card: 1 - self.odds.holds(self.others[0], followers(card)) for card in plain}
        self._kept: dict[tuple[tuple[Card, ...], int], Kept] = {}

    def features(self, plan: Plan) -> Features:
        drawn = (self.view.pick or 1) if plan.moves[-1] == MARKET else 0
        if not (kept := self._kept.get((plan.kept, drawn))):
            kept = self._kept[plan.kept, drawn] = self._hand(plan.kept, drawn)
        return kept.features | self._table(plan, kept)

    def _hand(self, kept: tuple[Card, ...], drawn: int) -> Kept:
        """How good the cards kept are."""
        size = len(kept) + drawn
        plain = [card for card in kept if card.shape]
        whots = len(kept) - len(plain)
        effects = [self.effects[card] for card in plain]
        held = as_set(plain)
        linked = as_set([card for card in plain if (self.followers[card] & held).bit_count() > 1])
        chained = (linked & self.again).bit_count()
        playable_on = reduce(or_, map(self.followers.__getitem__, plain), 0)
        reach = share(playable_on, self.odds.unseen)
        shapes = [card.shape for card in plain]
        barred = sum(not self.rules.can_finish_on(card) for card in kept if self.rules.no_finish_on)
        load = points(kept) / 20 + drawn * 0.45
        turns = max(1, size - chained)
        features = {
            "cards": size,
            "cards, in danger": size * self.danger,
            "cards, in a drought": size * self.blocking,
            "one card": size == 1,
            "two cards": size == 2,
            "nearly out": 1 / turns,
            "nearly out, with a whot": bool(whots) / turns,
            "market": drawn > 0,
            "market, in danger": (drawn > 0) * self.danger,
            "whots": whots,
            "a whot": whots > 0,
            "a whot, in danger": bool(whots) * self.danger,
            "only whots": whots == size,
            "hold ons": effects.count(Effect.HOLD_ON),
            "pick twos": effects.count(Effect.PICK_TWO),
            "pick threes": effects.count(Effect.PICK_THREE),
            "suspensions": effects.count(Effect.SUSPENSION),
            "general markets": effects.count(Effect.GENERAL_MARKET),
            "general markets, in danger": effects.count(Effect.GENERAL_MARKET) * self.danger,
            "a pick two": Effect.PICK_TWO in effects,
            "a pick three": Effect.PICK_THREE in effects,
            "picks, nearly out": (held & self.picks).bit_count() / size,
            "go-agains, nearly out": (held & self.again).bit_count() / size,
            "go-agains with a follow-up": chained,
            "go-agains with a whot": bool(whots and held & self.again),
            "picks with a follow-up": (linked & self.picks).bit_count(),
            "cards with a follow-up": linked.bit_count() / size,
            "shapes": len(set(shapes)),
            "numbers": len({card.number for card in plain}),
            "longest shape": max(map(shapes.count, set(shapes)), default=0) / size,
            "reach": reach,
            "reach, with no whot": 0 if whots else reach,
            "reach, nearly out": (1 if whots else reach) / size,
            "easy to place": sum(map(self.placings.__getitem__, plain)) / size,
            "hard to follow": sum(map(self.blocks.__getitem__, plain)) / size,
            "cannot finish": barred / size,
            "points": load,
            "points, in danger": load * self.danger,
            "points, in a drought": load * self.blocking,
        }
        guarded = numbered(*sorted({card.number for card in plain if self.effects[card] in PICKS}))
        return Kept(size, as_set(kept) if whots else held, playable_on, guarded, features)

    def _table(self, plan: Plan, kept: Kept) -> Features:
        """What the others can do with the call card that the plan leaves them."""
        view, rules, odds = self.view, self.rules, self.odds
        laid = plan.moves[-1].card
        skips = rules.skips(laid) if laid else 0
        order = self.others[skips:] or self.others
        pick = PICKS.get(rules.effect_of(laid), 0) if laid else 0
        fits = followers(plan.call_card, plan.need)
        answers = defences(rules, plan.call_card) if pick else fits
        dealt = sum(move.card.number == rules.general_market for move in plan.moves if move.card)
        plays = partial(odds.holds, draws=dealt) if dealt else odds.holds

        first, last = order[0], order[-1]
        theirs, size, held = view.counts[first] + dealt, kept.size, kept.held
        answered = plays(first, answers)
        later = [(view.counts[seat] + dealt, plays(seat, fits)) for seat in order[1:]]
        comes_back = 1 - answered
        for _, chance in later:
            comes_back *= 1 - chance

        ready = (held & fits & ~WHOTS).bit_count()
        reply = (1 - comes_back) * odds.overlap(last, fits & ~WHOTS, kept.playable_on)
        next_turn = 1 if held & WHOTS else reply + comes_back * bool(ready)
        goes_on = plays(first, answers & self.again)
        return {
            "next can play": answered,
            "next can play, nearly out": answered / theirs,
            "next can check up": answered * (theirs == 1),
            "next can get to one": answered * (theirs == 2),
            "next can play, when we are nearly out": answered / size,
            "next can go again": goes_on,
            "next can go again, nearly out": goes_on / theirs,
            "next can give a pick": plays(first, answers & self.picks),
            "last can hit us": plays(last, answers & self.picks & ~kept.guarded),
            "last can hit us, when we are nearly out": plays(last, answers & self.picks) / size,
            "next is nearly out": 1 / theirs,
            "a later player can play": sum(chance / count for count, chance in later),
            "a later player can check up": sum(chance for count, chance in later if count == 1),
            "the one after next is nearly out": bool(pick or skips) / later[0][0] if later else 0,
            "pick given": pick * (1 - answered),
            "pick given, next nearly out": pick * (1 - answered) / theirs,
            "pick returned": pick * answered * (not held & answers),
            "pick backed up": bool(pick and held & answers),
            "pick with a follow-up": bool(pick and ready),
            "follow-ups": min(ready, 4),
            "a follow-up": ready > 0,
            "a follow-up, nearly out": bool(ready) / size,
            "comes back to a follow-up": comes_back * bool(ready),
            "comes back to an attack": comes_back * bool(held & fits & (self.picks | self.again)),
            "an attack in the shape": bool(held & fits & self.picks),
            "a go-again in the shape": bool(held & fits & self.again),
            "we can follow the reply": reply,
            "we can play next turn": next_turn,
            "we can play next turn, nearly out": next_turn / size,
            "we can check up next turn": next_turn * (size == 1),
            "unseen followers": share(fits, odds.unseen),
        }
