"""The features by which the master scores a plan for its turn. weights.json has their weights."""

from __future__ import annotations

from functools import partial, reduce
from operator import or_
from typing import NamedTuple

from whot.cards import WHOT, Card, Effect, points
from whot.house.count import Count, cards_left
from whot.house.odds import WHOTS, Odds, as_set, defences, followers, numbered, share
from whot.house.turn_plans import Plan
from whot.legality import matches
from whot.moves import MARKET
from whot.rules import PICKS
from whot.view import SeatView

Features = dict[str, float]

# A run is the cards that one turn can play. Longer ones are rare, and slow to find.
LONGEST_RUN = 4


class Kept(NamedTuple):
    """A hand as a plan leaves it. The sets of cards are those of `odds`."""

    size: int
    drawn: int
    points: int
    held: int
    playable_on: int
    guarded: int
    """The picks that it can defend against."""
    runs: dict[Card, int]
    """The length of the longest run that each shape card starts."""
    runs_on: int
    """The call cards on which it can play more than one card."""
    out_on: int
    """The call cards on which it can play every card."""
    features: Features


class Analysis:
    """What one seat can work out about the position, shared by all its plans for a move."""

    def __init__(self, view: SeatView) -> None:
        self.view = view
        self.rules = rules = view.rules
        self.odds = Odds(view)
        self.count = Count(view, self.odds)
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
        self.follow_ups = {
            card: {other for other in view.hand if matches(other, card)}
            for card in plain
            if numbered(card.number) & self.again
        }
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
        worth = points(kept)
        load = worth / 20 + drawn * 0.45
        turns = max(1, size - chained)
        runs = {card: self._run(kept, card, LONGEST_RUN) for card in plain}
        longest = max(runs.values(), default=min(whots, 1))
        picks = (held & self.picks).bit_count()
        hard_to_follow = sum(map(self.blocks.__getitem__, plain))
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
            "picks, nearly out": picks / size,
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
            "hard to follow": hard_to_follow / size,
            "cannot finish": barred / size,
            "points": load,
            "points, in danger": load * self.danger,
            "points, in a drought": load * self.blocking,
            "cards, squared": size * size / 10,
            "longest run": longest,
            "nearly out, by runs and whots": 1 / max(1, size - max(longest, 1) + 1 - whots),
            "two whots": whots > 1,
            "whots, in danger": whots * self.danger,
            "picks, in danger": picks * self.danger,
            "a pick, in danger": bool(picks) * self.danger,
            "hard to follow, in all": hard_to_follow,
            "market, for a whot": (drawn > 0) * share(WHOTS, self.odds.unseen) * 10,
        }
        guarded = numbered(*sorted({card.number for card in plain if self.effects[card] in PICKS}))
        runs_on = out_on = 0
        for card, length in runs.items():
            runs_on |= self.followers[card] if length > 1 else 0
            out_on |= self.followers[card] if length == size else 0
        held = as_set(kept) if whots else held
        return Kept(size, drawn, worth, held, playable_on, guarded, runs, runs_on, out_on, features)

    def _run(self, hand: tuple[Card, ...], card: Card, most: int) -> int:
        """How many cards of the hand one turn can play, starting with this one."""
        if card not in self.follow_ups or most == 1:
            return 1
        place = hand.index(card)
        rest = hand[:place] + hand[place + 1 :]
        longest = 1
        for other in self.follow_ups[card].intersection(rest):
            longest = max(longest, 1 + self._run(rest, other, most - 1))
            if longest == most:
                break
        return longest

    def _table(self, plan: Plan, kept: Kept) -> Features:
        """What the others can do with the call card that the plan leaves them."""
        view, rules, odds = self.view, self.rules, self.odds
        laid = plan.moves[-1].card
        skips = rules.skips(laid) if laid else 0
        order = self.others[skips:] or self.others
        pick = PICKS.get(rules.effect_of(laid), 0) if laid else 0
        owed = view.pick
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
        whot = bool(held & WHOTS)
        reply, run_on_reply, out_on_reply = (
            (1 - comes_back) * odds.overlap(last, fits & ~WHOTS, wanted) if wanted else 0
            for wanted in (kept.playable_on, kept.runs_on, kept.out_on)
        )
        with_a_shape = reply + comes_back * bool(ready)
        next_turn = 1 if whot else with_a_shape
        runs = [run for card, run in kept.runs.items() if matches(card, plan.call_card, plan.need)]
        run = max(runs, default=int(whot))
        runs_out = 1 if whot and size == 1 else out_on_reply + comes_back * (run == size)
        by_choice = bool(kept.drawn and held & (defences(rules, plan.call_card) if owed else fits))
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
            "next can play, squared": answered * answered,
            "next can get to two": answered * (theirs == 3),
            "next can play a shape, nearly out": plays(first, answers & ~WHOTS) / theirs,
            "last holds a pick that we cannot defend": odds.holds(last, self.picks & ~kept.guarded),
            "pick given, when we are nearly out": pick * (1 - answered) / size,
            "defence returned": owed * bool(laid) * answered * (not held & answers),
            "general markets played, in danger": dealt * self.danger,
            "whot played": laid == WHOT,
            "market by choice": by_choice,
            "pick by choice": by_choice and owed > 0,
            "market, when next cannot play": bool(kept.drawn) * (1 - answered),
            "we can play a shape next turn, with a whot": with_a_shape * whot,
            "we can play a shape next turn, in danger": with_a_shape * self.danger,
            "comes back to a follow-up, with a whot": comes_back * bool(ready) * whot,
            "comes back to a run": comes_back * run,
            "we can run on the reply": run_on_reply,
            "we can run out next turn": runs_out,
            **self._ending(plan, kept, dealt, first, pick, answered),
        }

    def _ending(
        self, plan: Plan, kept: Kept, dealt: int, first: int, pick: int, answered: float
    ) -> Features:
        """How the plan stands if the cards run out. `first` is the next to play."""
        left = cards_left(self.view, plan, kept.drawn + dealt * len(self.others))
        given: dict[int, float] = dict.fromkeys(self.others, dealt)
        if left:
            given[first] += pick * (1 - answered)
        ahead = self.count.chance(kept.size, kept.points, kept.drawn, given)
        # Each is a half with so many cards a player left, and 1 with none.
        near, in_sight = (
            1 / (1 + (left / (each * len(self.view.playing))) ** 2) for each in (2, 6)
        )
        return {
            "ends on the count": not left,
            "ends on the count, ahead": (not left) * ahead,
            "ahead, count near": ahead * near,
            "ahead, count far": ahead * left / 20,
            "points, count near": kept.features["points"] * near,
            "whots, count near": kept.features["whots"] * near,
            "points, count in sight": kept.features["points"] * in_sight,
            "cards, count in sight": kept.size * in_sight,
            "market, ahead, count in sight": bool(kept.drawn) * in_sight * ahead,
            "next can play, ahead, count near": answered * near * ahead,
            "next must end it, ahead": (0 < left <= (pick or 1)) * (1 - answered) * ahead,
        }
