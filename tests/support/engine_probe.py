"""Questions for the engine, which CPython and the browser must answer alike."""

import json

from whot import Game, Shape, house, referee
from whot.shuffle import SeededRandom


class Chance:
    """Draws that both can repeat, for the easy player."""

    def __init__(self, seed):
        self._rng = SeededRandom(seed, "chance")

    def random(self):
        return self._rng.below(1000) / 1000

    def choice(self, items):
        return items[self._rng.below(len(items))]


def moves_of(preset, players, secret, levels):
    game, chance, made = Game.deal(preset, players, secret=secret), Chance(secret), []
    while not game.over:
        if game.round.result:
            game = game.next_round()
        seat = game.turn
        if game.round.exposed is not None and chance.random() < 0.5:
            seat = game.round.others(game.round.exposed)[0]
        if move := house.choose(game.view(seat), levels[seat % len(levels)], chance):
            game = game.play(seat, move)
            made.append(f"{seat} {move}")
    return [*made, list(game.places), list(game.round.result.scores)]


def string_habits():
    """What Brython gets wrong about subclasses of `str`, unless the worker mends it."""
    sizes = {shape: len(shape) for shape in Shape}
    return [
        "+".join(Shape),
        Shape.STAR.replace("a", "i"),
        "a star".replace(Shape.STAR, Shape.CROSS),
        Shape.STAR[1:] + Shape.CROSS + Shape.STAR.upper(),
        f"{Shape.STAR:>6}{'a' + Shape.STAR}",
        [sizes["star"], sizes.get("star"), "star" in sizes, "star" in set(Shape)],
        [{"star": 1}[Shape.STAR], Shape.STAR in ("star",), Shape.STAR in "a star"],
        [shape.name for shape in sizes],
    ]


def answer(text):
    asked = json.loads(text)
    if not asked:
        return json.dumps(string_habits())
    return json.dumps(referee.answer(asked["case"]) if "case" in asked else moves_of(**asked))
