"""A finished game on the table again, one move at a time and with every hand open."""

from __future__ import annotations

from collections.abc import Sequence

from lounge.tables.games.snapshot import GameCard
from lounge.tables.games.state import GameState
from lounge.tables.screens import ending, regions
from lounge.tables.screens.screen import Screen, fragment


def screen(game: GameCard, moments: Sequence[GameState], at: int, seat: int) -> Screen:
    """Moment `at`, seen from behind one seat. The last moment is the game as it ended."""
    state, last = moments[at], len(moments) - 1
    view, watched = state.game.view(seat)._replace(legal_moves=()), state.game.view()
    rules, points = view.rules, view.rules.counts_points
    whose = f"{game.names[view.turn]} to play"
    parts = {
        **regions.centre(view),
        "latest": regions.latest(watched, state.game.round_number, game.names),
        "prompt": regions.prompt(ending.headline(state, watched, game) or whose),
        "hand": regions.hand(view),
        "actions": fragment("replay_controls", at=at, last=last, seat=seat),
    }
    for number in range(len(game.faces)):
        parts[f"seat{number}"] = regions.seat(state, view, number)
        if number != seat:
            hand = state.game.view(number).hand
            parts[f"open{number}"] = fragment("open_hand", seat=number, hand=hand, points=points)
    setting = {
        "game": game,
        "others": game.faces[seat + 1 :] + game.faces[:seat],
        "me": game.faces[seat],
    }
    sheets = {"rules": fragment("rules_in_force", name=game.rules_name, rules=rules)}
    return Screen("replay_stage", setting, parts, sheets)
