"""The table with a game on it."""

from __future__ import annotations

import time
from functools import lru_cache
from typing import Any

from django.utils.safestring import SafeString

from lounge.tables.games import clock
from lounge.tables.games.snapshot import GameCard
from lounge.tables.hooks import Dressing
from lounge.tables.screens import ending, regions, words
from lounge.tables.screens.scene import Scene
from lounge.tables.screens.screen import Blank, Screen, filled, fragment
from whot import Move, SeatView
from whot.view import seated


class Playing:
    """One moment of a game. What all its viewers have in common is worked out once."""

    def __init__(self, scene: Scene) -> None:
        assert scene.state is not None
        assert scene.table.game is not None
        self.scene, self.state, self.game = scene, scene.state, scene.table.game
        self.over = bool(self.state.ending)
        self._watched = view = self.state.game.view()
        self._shared = regions.centre(view)
        for seat in range(len(self.game.faces)):
            self._shared[f"seat{seat}"] = regions.seat(self.state, view, seat)
        self._latest = regions.latest(view, self.state.game.round_number, self.game.names)
        self._named = words.named_in(view.recent[-1]) if view.recent else ()
        self._still_in = () if self.over else self.state.game.still_in
        self._clock = self._read_clock()
        self._standstill = self._why_nobody_moves()

    def screen(self, user_id: int | None) -> Screen:
        table, state, game = self.scene.table, self.state, self.game
        seat = self.scene.seat_of(user_id)
        view = self._watched if seat is None else seated(self._watched, state.game.round, seat)
        if self.over:
            view = view._replace(legal_moves=())
        person = None if seat is None else state.people[seat]
        parts = {
            **self._shared,
            "latest": self._latest_for(view),
            "prompt": self._prompt(view),
            "hand": regions.hand(view),
            "actions": self._actions(view, user_id),
            "result": ending.result(state, view, game, user_id),
            "next": ending.next_game(self.scene, user_id),
            "step": filled("step", {**self._clock, "made": person.own_moves if person else None}),
        }
        has_seat = seat is not None or table.sitter(user_id) is not None
        setting, sheets = _fixtures(
            table.code,
            table.dressing,
            game,
            seat,
            has_seat,
            seat in self._still_in,
            tuple([move for move in view.legal_moves if move.need]),
        )
        return Screen("playing", setting, parts, sheets)

    def _latest_for(self, view: SeatView) -> SafeString:
        if view.seat not in self._named:
            return self._latest
        return regions.latest(view, self.state.game.round_number, self.game.names)

    def _prompt(self, view: SeatView) -> SafeString:
        mine = bool(view.legal_moves) and view.seat == view.turn
        if self._standstill:
            return regions.prompt(self._standstill, mine)
        if view.seat is not None and view.seat not in view.playing:
            return regions.prompt("You are out of this match")
        return regions.prompt(words.prompt(view, self.game.names), mine)

    def _actions(self, view: SeatView, user_id: int | None) -> SafeString:
        table = self.scene.table
        if view.seat is not None:
            away = self.state.house_plays(view.seat) and not self.over
            return regions.actions(view, away_from=table.code if away else "")
        return fragment(
            "watching",
            code=table.code,
            claimed=table.sitter(user_id) is not None,
            room=len(table.sitters) < table.size and not table.closed,
            next_hash=table.next_hash,
            over=self.over,
        )

    def _why_nobody_moves(self) -> str:
        if self.over or self.state.game.round.result:
            return "The game is over" if self.over else "The round is over"
        return "Everyone is away, so the game is waiting" if clock.is_waiting(self.state) else ""

    def _read_clock(self) -> dict[str, Blank]:
        state, awake_since = self.state, self.scene.awake_since
        if state.game.round.result:
            due = clock.next_due(state, awake_since)
            ends = due.at if due else None
        else:
            ends = clock.turn_ends(state, awake_since) if state.game.rules.turn_seconds else None
        if ends is None:
            return {"step": state.step}
        # Time left, not time of day: a phone's own clock may be wrong.
        left, whole = max(0, round(ends - time.time(), 1)), round(ends - state.turn_began)
        return {"step": state.step, "left": left, "whole": whole or None}


@lru_cache(maxsize=4096)
def _fixtures(
    code: str,
    dressing: Dressing,
    game: GameCard,
    seat: int | None,
    has_seat: bool,
    holding_cards: bool,
    whots: tuple[Move, ...],
) -> tuple[dict[str, Any], dict[str, SafeString]]:
    """The layout's setting and the sheets, which most moves leave alone."""
    setting = {
        "code": code,
        "game": game.id,
        "hash": game.hash,
        "rules_name": game.rules_name,
        "dressing": dressing,
        "others": game.faces if seat is None else game.faces[seat + 1 :] + game.faces[:seat],
        "me": None if seat is None else game.faces[seat],
        "hints": seat is not None and sum(not face.house for face in game.faces) == 1,
    }
    sheets = {
        "shapes": fragment("shapes", moves=whots),
        "rules": fragment("rules_in_force", name=game.rules_name, rules=game.rules),
        "exits": fragment(
            "exits", code=code, dressing=dressing, seated=has_seat, holding_cards=holding_cards
        ),
    }
    return setting, sheets
