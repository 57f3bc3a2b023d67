"""The count at the end of a round, and what to do after a game."""

from __future__ import annotations

from typing import NamedTuple

from django.utils.safestring import SafeString

from lounge.tables.games.snapshot import Face, GameCard
from lounge.tables.games.state import GameState
from lounge.tables.models import Game
from lounge.tables.screens import words
from lounge.tables.screens.scene import Scene
from lounge.tables.screens.screen import fragment, joined
from whot import Card, SeatView
from whot.game import LONGEST_ROUND
from whot.scoring import rank

NO_WINNER = {
    Game.Ending.ABANDONED.value: "Everyone left or was away.",
    Game.Ending.CLOSED.value: "Staff stopped this game.",
    Game.Ending.STALLED.value: f"The round was stopped after {LONGEST_ROUND:,} moves.",
}


class Tally(NamedTuple):
    face: Face
    hand: tuple[Card, ...]
    points: int
    score: int | None
    won: bool
    out: bool


def result(state: GameState, view: SeatView, game: GameCard, user_id: int | None) -> SafeString:
    if not (view.result or state.ending):
        return fragment("result")
    over = bool(state.ending)
    if state.ending in NO_WINNER:
        how, tallies = NO_WINNER[state.ending], []
    else:
        how, tallies = _how(view), _tallies(state, view, game)
    knockout_at = view.rules.knockout_at if view.rules.match == "knockout" else None
    rows = [
        fragment(
            "tally",
            tally=tally,
            mine=tally.face.seat == view.seat,
            points=view.rules.counts_points,
            knockout_at=knockout_at,
        )
        for tally in tallies
    ]
    return fragment(
        "result",
        slot=joined(rows),
        winner=next((tally.face for tally in tallies if tally.won), None),
        title=headline(state, view, game),
        how=how,
        won=any(tally.won and tally.face.seat == view.seat for tally in tallies),
        over=over,
        knockout_at=knockout_at,
        notes=tuple(note for note in game.notes if note.user_id in (None, user_id)),
        game=game if over else None,
        played=any(face.user_id == user_id for face in game.faces if face.user_id),
    )


def headline(state: GameState, view: SeatView, game: GameCard) -> str:
    """Who won the round or the game, or "" while it goes on."""
    if state.ending in NO_WINNER:
        return "No winner"
    return _title(state, view, game) if view.result else ""


def next_game(scene: Scene, user_id: int | None) -> SafeString:
    table = scene.table
    if not (scene.state and scene.state.ending):
        return fragment("next")
    return fragment(
        "next",
        code=table.code,
        dressing=table.dressing,
        closed=table.closed,
        notice=table.notice,
        seated=table.sitter(user_id) is not None,
        played=scene.seat_of(user_id) is not None,
        room=len(table.sitters) < table.size,
        keen=words.listed([sitter.name for sitter in table.sitters if sitter.ready]),
        next_hash=table.next_hash,
        may_set_rules=any(one.may_set_rules for one in table.sitters if one.user_id == user_id),
    )


def _title(state: GameState, view: SeatView, game: GameCard) -> str:
    assert view.result is not None
    winners = state.game.winners or view.result.winners
    who = words.listed(["You" if seat == view.seat else game.names[seat] for seat in winners])
    verb = "wins" if len(winners) == 1 and view.seat not in winners else "win"
    if view.rules.match == "single":
        return f"{who} {verb}!"
    return f"{who} {verb} " + ("the match!" if state.ending else f"round {state.game.round_number}")


def _how(view: SeatView) -> str:
    assert view.result is not None
    if view.result.end == "check-up":
        return f"Check up, with {words.card_name(view.call_card)}."
    best = "lowest points" if view.rules.ranking == "points" else "fewest cards"
    return f"The market ran out, so the hand with the {best} takes it."


def _tallies(state: GameState, view: SeatView, game: GameCard) -> list[Tally]:
    count, knockout = view.result, view.rules.match == "knockout"
    assert count is not None

    def standing(seat: int) -> tuple[object, ...]:
        if places := state.game.places:
            return (places[seat],)
        return (
            seat not in view.playing,
            count.scores[seat],
            rank(view.rules, view.shown_hands[seat]),
        )

    return [
        Tally(
            face=game.faces[seat],
            hand=view.shown_hands[seat],
            points=count.points[seat],
            score=count.scores[seat] if knockout else None,
            won=seat in count.winners,
            out=seat not in state.game.still_in,
        )
        for seat in sorted(range(len(game.faces)), key=standing)
    ]
