"""Playing a position out over the cards that its seat cannot see, to find what a move is worth."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from whot import house
from whot.cards import Card
from whot.house import master
from whot.house.arena import share_of_win
from whot.house.odds import as_set, read_hands
from whot.moves import CATCH, Move
from whot.review.judging import Choice
from whot.round import Round
from whot.values import changed
from whot.view import SeatView

LONGEST_PLAYOUT = 1000


def losses(choice: Choice, deals: int, rng: Random) -> Iterator[float]:
    """For each sampled deal, the master's share of the win less that of the move played, in %."""
    forgot = not choice.best.takes_turn
    for _ in range(deals):
        round = sample_round(choice.view, rng)
        advised = play_out(round, choice.played if forgot else choice.best, rng)
        yield 100 * (advised - play_out(round, choice.played, rng, caught=forgot))


def sample_round(view: SeatView, rng: Random) -> Round:
    """A whole position that looks the same from the seat to move.

    The others are dealt cards that fit their trips to market, where enough such cards are left.
    """
    pack = Counter(view.rules.pack(len(view.playing)))
    unseen = list((pack - Counter(view.hand + view.pile)).elements())
    bits = {card: as_set([card]) for card in unseen}
    places = [(maybe, seat) for seat, hand in read_hands(view).items() for maybe in hand]
    hands: list[tuple[Card, ...]] = [()] * len(view.counts)
    hands[view.turn] = view.hand
    for maybe, seat in sorted(places, key=lambda place: place[0].bit_count()):
        card = rng.choice([card for card in unseen if bits[card] & maybe] or unseen)
        unseen.remove(card)
        hands[seat] += (card,)
    rng.shuffle(unseen)
    same = ("rules", "pile", "playing", "scores", "turn", "need", "pick", "drawn", "decking")
    same_too = ("free", "called", "semi_called", "exposed", "recent")
    return Round(
        hands=tuple(hands),
        market=tuple(unseen),
        seed=str(rng.random()),
        **{name: getattr(view, name) for name in (*same, *same_too)},
    )


def play_out(
    round: Round,
    move: Move,
    rng: Random,
    *,
    own: str = "normal",
    others: str = "normal",
    caught: bool = False,
) -> float:
    """The mover's share of the win. The master ends this turn, and then the levels given play."""
    seat = round.turn
    round = round.play(seat, move)
    if caught and round.exposed == seat:
        round = round.play(round.others(seat)[0], CATCH)
    # Everybody is taken to make their calls, so the round goes the same way, and sooner, without.
    round = changed(round, rules=changed(round.rules, last_card="off"), exposed=None)
    while not round.result and round.turn == seat:
        round = round.play(seat, master.best_move(SeatView.of(round, seat)))
    for _ in range(LONGEST_PLAYOUT):
        if round.result:
            return share_of_win(round.result.winners, seat)
        level = own if round.turn == seat else others
        moves, chosen = round.legal_moves(round.turn), None
        # Only the master may keep back its one playable card, so the others need no view for it.
        if len(moves) > (1 if level == "master" else 2):
            chosen = house.choose(SeatView.of(round, round.turn), level, rng)
        round = round.play(round.turn, chosen or moves[0])
    return 0
