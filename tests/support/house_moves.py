"""Digests of the house's moves on seeded deals. Run this module to print the newest edition's."""

import json
from hashlib import sha256
from random import Random

from whot import PRESETS, Game, Rules, house
from whot.house import master
from whot.house.arena import next_move

LOCAL = Rules(double_decking=True, any_card_after_hold_on=True, semi_last_card=True)
TABLES = [
    *((slug, rules, seats) for slug, rules in PRESETS.items() for seats in (2, 4)),
    ("local-rules", LOCAL, 3),
    ("two-packs", Rules(whot_blocks_pick=True), 8),
]
# The second round of a match is the first to begin with scores.
ROUNDS = 2


def moves(level, edition, rules, seats, secret):
    """The last seat is `easy` in odd deals, so that there is somebody to catch."""
    rng, game = Random(secret), Game.deal(rules, seats, secret=secret)

    def player(view):
        is_easy = view.seat == seats - 1 and int(secret[-1]) % 2
        return house.choose(view, "easy" if is_easy else level, rng, edition=edition)

    while not (game.over or (game.round.result and game.round_number == ROUNDS)):
        game = game.next_round() if game.round.result else game
        seat, move = next_move(game, [player] * seats)
        game = game.play(seat, move)
        yield f"{seat} {move}"


def of_level(level, edition, deals=2):
    return {
        f"{name}, {seats} seats": digest(
            [list(moves(level, edition, rules, seats, f"{name}/{deal}")) for deal in range(deals)]
        )
        for name, rules, seats in TABLES
    }


def of_weights(edition):
    """A small change to one weight might alter no move on so few deals."""
    return digest(master.tuned_weights(edition))


def digest(value):
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


if __name__ == "__main__":
    levels = {level: of_level(level, house.EDITION) for level in house.LEVELS}
    print(json.dumps({**levels, "weights": of_weights(house.EDITION)}, indent=2))
