"""The CPU time of a review, replay included: `python -m tests.bench.review`."""

import time
from functools import partial
from random import Random
from statistics import median, quantiles

from whot import PRESETS, Game, Record, house
from whot.house.arena import next_move
from whot.moves import MARKET
from whot.review.report import review

# The rules under which a turn can go the most ways.
WIDEST = PRESETS["double-decking"].but(
    two_packs_from=2, hand_size=12, any_card_after_hold_on=True, match="knockout", knockout_at=500
)


def easy(view, rng):
    return house.choose(view, "easy", rng)


def hoarder(view, rng):
    """Keeps forty cards, so that every choice is a wide one and the game does not end."""
    return MARKET if MARKET in view.legal_moves and len(view.hand) < 40 else easy(view, rng)


def record(rules, players, player, secret):
    table = [partial(player, rng=Random(secret))] * players
    game, moves = Game.deal(rules, players, secret=secret), []
    while not game.over:
        game = game.next_round() if game.round.result else game
        moves.append(next_move(game, table))
        game = game.play(*moves[-1])
    return Record.of(game, players=["A"] * players, secret=secret, moves=moves)


def measure(name, rules, players, player, games):
    took, moves, cut = [], [], 0
    for number in range(games):
        played = record(rules, players, player, f"bench/{number}")
        began = time.process_time()
        cut += review(played, 0).cut_at is not None
        took.append(1000 * (time.process_time() - began))
        moves.append(len(played.moves))
    print(
        f"{name}, {players} players, {games} games of {median(moves):.0f} moves: median "
        f"{median(took):.0f} ms, p90 {quantiles(took, n=10, method='inclusive')[-1]:.0f} ms, "
        f"slowest {max(took):.0f} ms, {cut} cut short",
        flush=True,
    )


if __name__ == "__main__":
    for players in (2, 4):
        measure("naija-classic", PRESETS["naija-classic"], players, easy, 100)
    measure("knockout", PRESETS["knockout"], 4, easy, 10)
    measure("the widest rules, hoarding", WIDEST, 2, hoarder, 2)
