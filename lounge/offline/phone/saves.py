"""A game as the phone stores it. What one version has saved, every later one must read.

It is the log of the current round, so that a long match opens as quickly as a short one.
"""

from typing import Any

from whot import Game, Rules, shuffle
from whot.round import Round

FORMAT = 1

Save = dict[str, Any]


class TooNewError(Exception):
    """A later version saved the game."""


def new(choice: dict[str, Any], secret: str) -> Save:
    """`choice` is the chooser's: `rules`, `name`, `settings`, `seats`, `level` and `house`."""
    return {
        "format": FORMAT,
        "shuffle": shuffle.VERSION,
        "choice": choice,
        "secret": secret,
        "step": 1,
        "round": None,
        "log": [],
    }


def at_new_round(save: Save, game: Game, step: int) -> Save:
    round = {
        "number": game.round_number,
        "seed": game.round.seed,
        "playing": list(game.round.playing),
        "starter": game.starter,
        "scores": list(game.round.scores),
        "gone": [list(seats) for seats in game.gone],
    }
    return {**save, "step": step, "round": round, "log": []}


def dealt(save: Save) -> Game:
    """The game before the first entry of the saved log."""
    if save["format"] > FORMAT or save["shuffle"] > shuffle.VERSION:
        raise TooNewError
    choice, round = save["choice"], save["round"]
    rules = Rules.from_stored(choice["settings"])
    first = Game.deal(rules, choice["seats"], secret=save["secret"])
    if not round:
        return first
    playing, scores = tuple(round["playing"]), tuple(round["scores"])
    return Game(
        round=Round.deal(rules, round["seed"], playing, round["starter"], scores),
        seed=first.seed,
        starter=round["starter"],
        round_number=round["number"],
        gone=tuple([tuple(seats) for seats in round["gone"]]),
    )
