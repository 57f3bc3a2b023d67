"""One round, from the deal to check up. Every move gives a new value."""

from __future__ import annotations

from dataclasses import dataclass, field

from whot import legality
from whot.cards import WHOT, Card, Effect, Shape
from whot.errors import IllegalMoveError
from whot.messages import message
from whot.moves import CALLS, CATCH, LAST_CARD, MARKET, PASS, SEMI_LAST_CARD, Event, Move
from whot.rules import PICKS, Rules
from whot.scoring import End, Result, count_up
from whot.shuffle import SeededRandom
from whot.values import changed

REMEMBERED_MOVES = 40

Hands = tuple[tuple[Card, ...], ...]


@dataclass(frozen=True, kw_only=True)
class Round:
    """The whole position, hidden cards included. Its repr omits them, so logs cannot leak."""

    rules: Rules = field(repr=False)
    hands: Hands = field(repr=False)
    """One for every seat at the table; empty for a seat that is out of the match."""
    market: tuple[Card, ...] = field(repr=False)
    """The first is drawn first."""
    pile: tuple[Card, ...]
    """The last is the call card."""
    playing: tuple[int, ...]
    """The seats dealt into this round, clockwise."""
    scores: tuple[int, ...]
    """Running scores before this round."""
    turn: int = 0
    need: Shape | None = None
    pick: int = 0
    drawn: Card | None = field(default=None, repr=False)
    decking: bool = False
    free: bool = False
    """Whether the player to move may play any card."""
    called: frozenset[int] = frozenset()
    semi_called: frozenset[int] = frozenset()
    exposed: int | None = None
    result: Result | None = None
    recent: tuple[Event, ...] = field(default=(), repr=False)
    seed: str = field(default="", repr=False)
    reshuffles: int = 0

    @staticmethod
    def deal(
        rules: Rules, seed: str, playing: tuple[int, ...], starter: int, scores: tuple[int, ...]
    ) -> Round:
        rng = SeededRandom(seed, "deal")
        market = rng.shuffled(rules.pack(len(playing)))
        hands: list[tuple[Card, ...]] = [()] * len(scores)
        for seat in playing:
            hands[seat], market = tuple(market[: rules.hand_size]), market[rules.hand_size :]
        while (call_card := market.pop(0)) == WHOT:
            market.insert(rng.below(len(market) + 1), WHOT)
        return Round(
            rules=rules,
            hands=tuple(hands),
            market=tuple(market),
            pile=(call_card,),
            playing=playing,
            scores=scores,
            turn=starter,
            seed=seed,
        )

    @property
    def call_card(self) -> Card:
        return self.pile[-1]

    @property
    def missed(self) -> Move | None:
        """The call that the exposed player did not make."""
        if self.exposed is None:
            return None
        return LAST_CARD if len(self.hands[self.exposed]) == 1 else SEMI_LAST_CARD

    def legal_moves(self, seat: int) -> tuple[Move, ...]:
        return legality.legal_moves(self, seat)

    def others(self, seat: int) -> tuple[int, ...]:
        """The other players, clockwise from this seat."""
        place = self.playing.index(seat)
        return self.playing[place + 1 :] + self.playing[:place]

    def play(self, seat: int, move: Move | str) -> Round:
        """The round after this move, or MalformedError or IllegalMoveError."""
        move = Move.parse(move)
        if code := legality.refusal(self, seat, move):
            raise IllegalMoveError(legality.explain(self, move, code))
        event = Event(
            seat,
            move,
            self.call_card,
            self.need,
            self.pick,
            decking=self.decking,
            free=self.free,
            missed=self.missed if move == CATCH else None,
        )
        still_exposed = seat != self.exposed if move in CALLS else move == PASS and self.decking
        noted = changed(
            self,
            recent=(*self.recent[1 - REMEMBERED_MOVES :], event),
            exposed=self.exposed if still_exposed else None,
            free=self.free and not move.takes_turn,
        )
        if move.card:
            return noted._lay(move.card, move.need)
        if move == LAST_CARD:
            return changed(noted, called=self.called | {seat})
        if move == SEMI_LAST_CARD:
            return changed(noted, semi_called=self.semi_called | {seat})
        if move == CATCH:
            assert self.exposed is not None
            return noted._draw(self.exposed, self.rules.last_card_penalty)
        if move == MARKET:
            return noted._go_to_market()
        return noted._pass_turn()

    def count(self) -> Round:
        """The round stopped where it stands. A pick that is owed is not taken."""
        if self.result:
            raise IllegalMoveError(message("round-already-counted"))
        return self._end("time")

    def _lay(self, card: Card, need: Shape | None) -> Round:
        seat, hand = self.turn, self.hands[self.turn]
        place = hand.index(card)
        hand = hand[:place] + hand[place + 1 :]
        laid = changed(
            self,
            hands=self._hands_with(seat, hand),
            pile=(*self.pile, card),
            need=need,
            drawn=None,
            decking=self.rules.decks(card, hand),
            exposed=seat if self._forgot_to_call(seat, len(hand)) else None,
        )
        if not hand:
            return laid._end("check-up")
        if effect := self.rules.effect_of(card):
            return laid._take_effect(effect)
        return laid if laid.decking else laid._pass_turn()

    def _forgot_to_call(self, seat: int, left: int) -> bool:
        if self.rules.last_card != "enforced" or seat in self.called:
            return False
        return left == 1 or (
            left == 2 and self.rules.semi_last_card and seat not in self.semi_called
        )

    def _take_effect(self, effect: Effect) -> Round:
        others = self.others(self.turn)
        skipped = others[: self.rules.skips(self.call_card)]
        round = changed(self, recent=self._recent_with(effect=effect, skipped=skipped))
        if effect is Effect.HOLD_ON:
            return changed(round, free=self.rules.frees(self.call_card))
        if effect is Effect.GENERAL_MARKET:
            for seat in others:
                round = round._draw(seat, 1)
                if round.result:
                    break
            return round
        pick = PICKS.get(effect, 0)
        if pick and self.pick:
            pick = self.pick + pick if self.rules.defence == "grow" else self.pick
        return changed(round, turn=(*others, self.turn)[len(skipped)], pick=pick)

    def _go_to_market(self) -> Round:
        round = self._draw(self.turn, self.pick or 1)
        if round.result:
            return round
        card = round.hands[self.turn][-1]
        if self.rules.play_from_market and not self.pick and legality.follows(round, card):
            return changed(round, drawn=card)
        return round._pass_turn()

    def _pass_turn(self) -> Round:
        return changed(self, turn=self.others(self.turn)[0], pick=0, drawn=None, decking=False)

    def _draw(self, seat: int, count: int) -> Round:
        tender = self.rules.empty_market == "tender"
        source = self._reshuffle() if len(self.market) < count and not tender else self
        cards = source.market[:count]
        round = source
        if cards:
            round = changed(
                source,
                hands=self._hands_with(seat, self.hands[seat] + cards),
                market=source.market[count:],
                called=self.called - {seat},
                semi_called=self.semi_called - {seat},
                recent=source._recent_with(taken=(*self.recent[-1].taken, (seat, len(cards)))),
            )
        blocked = len(cards) < count or (tender and not round.market)
        return round._end("blocked") if blocked else round

    def _reshuffle(self) -> Round:
        """The pile below the call card, shuffled and put under what is left of the market."""
        if len(self.pile) == 1:
            return self
        rng = SeededRandom(self.seed, f"reshuffle-{self.reshuffles + 1}")
        return changed(
            self,
            market=(*self.market, *rng.shuffled(self.pile[:-1])),
            pile=self.pile[-1:],
            reshuffles=self.reshuffles + 1,
            recent=self._recent_with(reshuffled=True),
        )

    def _end(self, end: End) -> Round:
        result = count_up(self.rules, end, self.hands, self.playing, self.scores)
        return changed(
            self, result=result, pick=0, drawn=None, exposed=None, decking=False, free=False
        )

    def _hands_with(self, seat: int, hand: tuple[Card, ...]) -> Hands:
        return (*self.hands[:seat], hand, *self.hands[seat + 1 :])

    def _recent_with(self, **seen: object) -> tuple[Event, ...]:
        return (*self.recent[:-1], self.recent[-1]._replace(**seen))  # type: ignore[arg-type]
