"""The table with a game on it."""

from __future__ import annotations

import time
from math import ceil

from django.utils.safestring import SafeString

from lounge.tables.games import clock
from lounge.tables.games.snapshot import GameCard
from lounge.tables.games.state import GameState
from lounge.tables.screens import ending, words
from lounge.tables.screens.scene import Scene
from lounge.tables.screens.screen import Screen, around, fragment
from whot import WHOT, SeatView
from whot.moves import CATCH, LAST_CARD, MARKET, PASS

CARDS_IN_A_FAN = 9
CARDS_IN_A_ROW = 10


def screen(scene: Scene, user_id: int | None) -> Screen:
    table, state, game = scene.table, scene.state, scene.table.game
    assert state is not None
    assert game is not None
    seat = scene.seat_of(user_id)
    view = state.game.view(seat)
    if state.ending:
        view = view._replace(legal_moves=())
    moves = view.legal_moves
    regions = {
        **{f"seat{number}": _seat(state, view, number) for number in range(len(game.faces))},
        "market": fragment("market", size=view.market_size),
        "call_card": fragment("call_card", card=view.call_card, points=view.rules.counts_points),
        "demand": fragment("demand", need=view.need, pick=view.pick),
        "latest": _latest(state, view, game),
        "prompt": _prompt(state, view, game),
        "hand": _hand(view),
        "actions": _actions(scene, state, view, user_id),
        "result": ending.result(state, view, game, user_id),
        "next": ending.next_game(scene, user_id),
        "step": _step(scene, state, seat),
    }
    first = 0 if seat is None else seat + 1
    others = [face for face in game.faces[first:] + game.faces[:first] if face.seat != seat]
    alone = sum(not face.house for face in game.faces) == 1
    setting = {
        "code": table.code,
        "game": game.id,
        "hash": game.hash,
        "rules_name": game.rules_name,
        "dressing": table.dressing,
        "others": others,
        "me": None if seat is None else game.faces[seat],
        "hints": alone and seat is not None,
    }
    sheets = {
        "shapes": fragment("shapes", moves=tuple(move for move in moves if move.need)),
        "rules": fragment("rules_in_force", name=game.rules_name, rules=view.rules),
        "exits": fragment(
            "exits",
            code=table.code,
            dressing=table.dressing,
            seated=seat is not None or table.sitter(user_id) is not None,
            holding_cards=seat in state.game.still_in and not state.ending,
        ),
    }
    return Screen("playing", setting, regions, sheets)


def _seat(state: GameState, view: SeatView, seat: int) -> SafeString:
    person = state.people[seat]
    if person is None or person.status == "left":
        tag = "house"
    elif person.status == "away":
        tag = "away"
    else:
        tag = "offline" if person.line == "offline" else ""
    return fragment(
        "seat",
        seat=seat,
        count=view.counts[seat],
        to_move=seat == view.turn and not view.result and not state.ending,
        out=seat not in view.playing,
        called=seat in view.called and not view.result,
        tag=tag,
        score=view.scores[seat] if view.rules.match == "knockout" else None,
    )


def _latest(state: GameState, view: SeatView, game: GameCard) -> SafeString:
    if not view.recent:
        match = view.rules.match != "single"
        text = f"Round {state.game.round_number} is dealt" if match else "The cards are dealt"
        return fragment("latest", text=text, kind="deal")
    event = view.recent[-1]
    return fragment(
        "latest",
        text=words.account(event, game.names, view.seat),
        kind=event.move.kind,
        seat=event.seat,
        taken=" ".join(f"{seat}:{count}" for seat, count in event.taken),
        banner="Check up!"
        if view.result and view.result.end == "check-up"
        else words.banner(event),
    )


def _prompt(state: GameState, view: SeatView, game: GameCard) -> SafeString:
    if state.ending or view.result:
        text = "The game is over" if state.ending else "The round is over"
    elif clock.is_waiting(state):
        text = "Everyone is away, so the game is waiting"
    elif view.seat is not None and view.seat not in view.playing:
        text = "You are out of this match"
    else:
        text = words.prompt(view, game.names)
    return fragment("prompt", text=text, mine=bool(view.legal_moves) and view.seat == view.turn)


def _hand(view: SeatView) -> SafeString:
    playable = {move.card for move in view.legal_moves}
    points = view.rules.counts_points
    cards = [
        fragment(
            "hand_card", card=card, playable=card in playable, points=points, whot=card == WHOT
        )
        for card in view.hand
    ]
    rows = 1 if len(cards) <= CARDS_IN_A_FAN else max(2, ceil(len(cards) / CARDS_IN_A_ROW))
    return around(
        "hand",
        cards,
        rows=rows,
        across=ceil(len(cards) / rows),
        mine=bool(view.legal_moves) and view.seat == view.turn,
    )


def _actions(scene: Scene, state: GameState, view: SeatView, user_id: int | None) -> SafeString:
    table, moves = scene.table, view.legal_moves
    if view.seat is None:
        return fragment(
            "watching",
            code=table.code,
            claimed=table.sitter(user_id) is not None,
            room=len(table.sitters) < table.size and not table.closed,
            next_hash=table.next_hash,
            over=bool(state.ending),
        )
    away = state.house_plays(view.seat) and not state.ending
    return fragment(
        "actions",
        market=MARKET in moves,
        must=MARKET in moves and not any(move.card for move in moves),
        pick=view.pick if MARKET in moves else 0,
        keep=PASS in moves,
        calls=view.rules.last_card != "off",
        last_card=LAST_CARD in moves,
        catches=view.rules.last_card == "enforced",
        catch=CATCH in moves,
        away_from=table.code if away else "",
    )


def _step(scene: Scene, state: GameState, seat: int | None) -> SafeString:
    if state.game.round.result:
        due = clock.next_due(state, scene.awake_since)
        ends = due.at if due else None
    else:
        ends = clock.turn_ends(state, scene.awake_since) if state.game.rules.turn_seconds else None
    # Time left, not time of day: a phone's own clock may be wrong.
    left = max(0, round(ends - time.time(), 1)) if ends else None
    whole = round(ends - state.turn_began) if ends else None
    person = None if seat is None else state.people[seat]
    made = person.own_moves if person else None
    return fragment("step", step=state.step, left=left, whole=whole, made=made)
