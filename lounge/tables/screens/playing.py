"""The table with a game on it."""

from __future__ import annotations

import time
from functools import lru_cache
from typing import Any

from django.utils.safestring import SafeString

from lounge.realtime.regions import Screen
from lounge.realtime.templates import Blank
from lounge.tables.games import clock
from lounge.tables.games.snapshot import GameInfo
from lounge.tables.hooks import Theme
from lounge.tables.screens import ending, regions, words
from lounge.tables.screens.scene import Scene
from lounge.tables.screens.templates import filled, fragment
from whot import Move, SeatView
from whot.view import seated


class Playing:
    """One moment of a game. What all its viewers have in common is worked out once."""

    def __init__(self, scene: Scene) -> None:
        assert scene.state is not None
        assert scene.table.game is not None
        self.scene, self.state, self.game = scene, scene.state.on_show, scene.table.game
        self.over = bool(self.state.ending)
        self._watched = view = self.state.game.view()
        self._local = local = scene.table.local_words
        self._shared = regions.centre(view, local)
        for seat in range(len(self.game.players)):
            self._shared[f"seat{seat}"] = regions.seat(self.state, view, seat)
        self._latest = regions.latest(self.state, view, self.game.names, local)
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
        local = table.says_local_words(user_id)
        parts = {
            **self._shared,
            **({} if local == self._local else regions.centre(view, local)),
            "latest": self._latest_for(view, local),
            "prompt": self._prompt(view, local),
            "hand": regions.hand(view, local),
            "actions": self._actions(view, user_id),
            "result": ending.result(state, view, game, user_id, local),
            "next": ending.next_game(self.scene, user_id),
            "step": filled("step", {**self._clock, "made": person.own_moves if person else None}),
        }
        has_seat = seat is not None or table.sitter(user_id) is not None
        setting, sheets = _fixtures(
            table.code,
            table.theme,
            game,
            seat,
            has_seat,
            seat in self._still_in,
            not self.over,
            local,
            tuple([move for move in view.legal_moves if move.need]),
        )
        return Screen(parts, "tables/playing.html", setting, sheets)

    def _latest_for(self, view: SeatView, local: bool) -> SafeString:
        if view.seat not in self._named and local == self._local:
            return self._latest
        return regions.latest(self.state, view, self.game.names, local)

    def _prompt(self, view: SeatView, local: bool) -> SafeString:
        mine = bool(view.legal_moves) and view.seat == view.turn
        if self._standstill:
            return regions.prompt(self._standstill, mine)
        if view.seat is not None and view.seat not in view.playing:
            return regions.prompt("You are out of this match")
        if view.seat is not None and clock.is_last_chance(self.state, view.seat):
            return regions.prompt(words.last_chance(view, self.game.names), mine)
        return regions.prompt(words.prompt(view, self.game.names, local), mine)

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
            rules_digest=table.rules_digest,
            over=self.over,
        )

    def _why_nobody_moves(self) -> str:
        if self.over or self.state.game.round.result:
            return "The game is over" if self.over else "The round is over"
        if self.state.last_seen:
            return "The house is finishing the match"
        return "Everyone is away, so the game is waiting" if clock.is_waiting(self.state) else ""

    def _read_clock(self) -> dict[str, Blank]:
        state, awake_since = self.state, self.scene.awake_since
        if state.last_seen:
            ends = None
        elif state.game.round.result:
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
    theme: Theme,
    game: GameInfo,
    seat: int | None,
    has_seat: bool,
    holding_cards: bool,
    in_play: bool,
    local: bool,
    whots: tuple[Move, ...],
) -> tuple[dict[str, Any], dict[str, SafeString]]:
    """The layout's setting and the sheets, which most moves leave alone."""
    setting = {
        "code": code,
        "game": game.id,
        "hash": game.hash,
        "rules_name": game.rules_name,
        "theme": theme,
        "others": game.players if seat is None else game.players[seat + 1 :] + game.players[:seat],
        "me": None if seat is None else game.players[seat],
        "hints": seat is not None and sum(not player.house for player in game.players) == 1,
    }
    sheets = {
        "shapes": fragment("shapes", moves=whots, local=local),
        "rules": regions.rules_in_force(game.rules_name, game.rules, game.preset_slug),
        "exits": fragment(
            "exits",
            code=code,
            theme=theme,
            seated=has_seat,
            holding_cards=holding_cards,
            game=in_play,
            local=local,
        ),
    }
    return setting, sheets
