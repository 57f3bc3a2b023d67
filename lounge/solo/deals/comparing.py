"""Two games of one deal, from the first move where they differ."""

from typing import NamedTuple

from django.http import HttpRequest

from lounge.lib.queues import yielding_gil
from lounge.lib.result_cache import ResultCache
from lounge.solo.dealing import SEAT
from lounge.tables.games import log
from lounge.tables.games.state import GameState
from lounge.tables.models import Game
from lounge.tables.screens import words
from whot import Card
from whot.moves import CALLS, Event

MOVES_SHOWN = 30


class Step(NamedTuple):
    at: int
    """The position before it, as the replay counts."""
    event: Event
    hand: tuple[Card, ...]
    """The person's cards before it."""


class Side(NamedTuple):
    game: Game
    at: int
    moves: list[tuple[str, bool]]
    """Each in words, with whether it was the person's own."""
    has_more: bool


class Comparison(NamedTuple):
    shared: int
    """How many moves the games have in common."""
    fork: Step | None
    """The first move that differs, or None if none does."""
    sides: list[Side]


STEPS = ResultCache[list[Step]]("comparisons", a_minute=60, max_size=30_000)


def compare(request: HttpRequest, games: list[Game], local: bool) -> Comparison:
    both = [_cached_steps(request, game) for game in games]
    pairs = zip(*both, strict=False)
    shared = next(
        (count for count, (one, other) in enumerate(pairs) if _made(one) != _made(other)),
        min(map(len, both)),
    )
    sides = []
    for game, steps in zip(games, both, strict=True):
        names, rest = [player.name for player in game.dealt_in], steps[shared:]
        viewer = SEAT if game.dealt_in[SEAT].user_id == request.user.pk else None
        moves = [
            (words.describe_move(step.event, names, viewer, local), step.event.seat == SEAT)
            for step in rest[:MOVES_SHOWN]
        ]
        sides.append(Side(game, rest[0].at if rest else 0, moves, len(rest) > MOVES_SHOWN))
    return Comparison(
        shared, next((steps[shared] for steps in both if steps[shared:]), None), sides
    )


def _made(step: Step) -> tuple[int, object]:
    return step.event.seat, step.event.move


def _cached_steps(request: HttpRequest, game: Game) -> list[Step]:
    return STEPS.get(request, game.key, lambda: _steps(game))


def _steps(game: Game) -> list[Step]:
    """Calls are left out, since Last card before or after the card comes to the same."""
    state = GameState.dealt(game, [player.is_person for player in game.dealt_in])
    steps, at = [], 0
    for entry in yielding_gil(log.read(game)):
        before, state = state.game, state.after(entry)
        if state.game is not before:
            event = state.game.round.recent[-1]
            if event.move not in CALLS:
                steps.append(Step(at, event, before.view(SEAT).hand))
            at += 1
    return steps
