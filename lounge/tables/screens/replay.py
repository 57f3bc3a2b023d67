"""The replay's screen: a finished game, one move at a time, with every hand face up."""

from __future__ import annotations

from django.utils.translation import gettext as _

from lounge.realtime.regions import Screen
from lounge.tables.games.records import ReplayStates
from lounge.tables.screens import ending, regions
from lounge.tables.screens.templates import fragment
from lounge.tables.values.info import GameInfo


def screen(game: GameInfo, states: ReplayStates, at: int, seat: int, local: bool) -> Screen:
    """The game after `at` moves and deals, from one seat's side of the table."""
    state, last = states[at], len(states) - 1
    view, watched = state.game.view(seat)._replace(legal_moves=()), state.game.view()
    rules, points = view.rules, view.rules.counts_points
    whose = _("%(name)s to play") % {"name": game.names[view.turn]}
    parts = {
        **regions.centre(view, local),
        "latest": regions.Latest(state, watched, game.names, local).for_seat(None),
        "prompt": regions.prompt(ending.headline(state, watched, game) or whose),
        "hand": regions.hand(view.hand, (), rules, local),
        "actions": fragment("replay_controls", at=at, last=last, seat=seat),
    }
    if view.result and view.result.end == "time":
        text = _("Time was up, so the hands were counted as they stood")
        parts["latest"] = fragment("latest", text=text, kind="count")
    for number in range(len(game.players)):
        parts[f"seat{number}"] = regions.seat(state, view, number)
        if number != seat:
            hand = state.game.view(number).hand
            parts[f"open{number}"] = fragment(
                "open_hand", seat=number, hand=hand, points=points, local=local
            )
    context = {
        "game": game,
        "others": game.players[seat + 1 :] + game.players[:seat],
        "me": game.players[seat],
        "at": at,
        "last": last,
    }
    sheets = {"rules": regions.rules_in_force(game.rules_name, rules, game.preset_slug)}
    return Screen(parts, "tables/replay_layout.html", context, sheets)
