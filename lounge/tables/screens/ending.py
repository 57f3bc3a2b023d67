"""The count at the end of a round, and what to do after a game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString

from lounge.realtime.templates import joined
from lounge.rulesets import rulebook
from lounge.tables.games.snapshot import GameInfo, PlayerInfo
from lounge.tables.games.state import GameState
from lounge.tables.models import Game
from lounge.tables.screens import words
from lounge.tables.screens.scene import Scene
from lounge.tables.screens.templates import fragment
from whot import Card, SeatView
from whot.game import LONGEST_ROUND
from whot.scoring import rank

THE_HOUSE = "the house"
NO_WINNER = {
    Game.Ending.ABANDONED.value: "Everyone left or was away.",
    Game.Ending.CLOSED.value: "Staff stopped this game.",
    Game.Ending.STALLED.value: f"The round was stopped after {LONGEST_ROUND:,} moves.",
}


class Tally(NamedTuple):
    player: PlayerInfo
    hand: tuple[Card, ...]
    points: int
    score: int | None
    won: bool
    out: bool
    left: bool


def result(
    state: GameState, view: SeatView, game: GameInfo, user_id: int | None, local: bool
) -> SafeString:
    if not (view.result or state.ending):
        return fragment("result")
    over = bool(state.ending)
    if state.ending in NO_WINNER:
        how, tallies = NO_WINNER[state.ending], []
    else:
        how, tallies = _how(state, view, game, local), _tallies(state, view, game)
    knockout_at = view.rules.knockout_at if view.rules.match == "knockout" else None
    rows = [
        fragment(
            "tally",
            tally=tally,
            local=local,
            mine=tally.player.seat == view.seat,
            points=view.rules.counts_points,
            knockout_at=knockout_at,
        )
        for tally in tallies
    ]
    return fragment(
        "result",
        slot=joined(rows),
        winner=next((tally.player for tally in tallies if tally.won), None),
        title=headline(state, view, game),
        how=how,
        won=any(tally.won and tally.player.seat == view.seat for tally in tallies),
        over=over,
        knockout_at=knockout_at,
        people_are_out=state.people_are_out,
        notes=tuple(note for note in game.notes if note.user_id in (None, user_id)),
        game=game if over else None,
        played=any(player.user_id == user_id for player in game.players if player.user_id),
    )


def headline(state: GameState, view: SeatView, game: GameInfo) -> str:
    """Who won the round or the game, or "" while it goes on."""
    if state.ending in NO_WINNER:
        return "No winner"
    return _title(state, view, game) if view.result else ""


def next_game(scene: Scene, user_id: int | None) -> SafeString:
    table, game = scene.table, scene.table.game
    if not (game and scene.state and scene.state.ending):
        return fragment("next")
    changes = rulebook.differences(table.rules, game.rules) if table.rules != game.rules else ()
    return fragment(
        "next",
        code=table.code,
        theme=table.theme,
        closed=table.closed,
        notice=table.notice,
        seated=table.sitter(user_id) is not None,
        played=scene.seat_of(user_id) is not None,
        room=len(table.sitters) < table.size,
        keen=words.listed([sitter.name for sitter in table.sitters if sitter.ready]),
        next_hash=table.next_hash,
        rules_digest=table.rules_digest,
        rules_name=table.rules_name,
        changes=tuple(changes),
        may_set_rules=any(one.may_set_rules for one in table.sitters if one.user_id == user_id),
    )


def who(state: GameState, seats: Sequence[int], game: GameInfo, viewer: int | None = None) -> str:
    """The names behind some seats. One whose person has left is the house's."""
    names = ["You" if seat == viewer else game.names[seat] for seat in seats]
    stayed = [name for seat, name in zip(seats, names, strict=True) if not state.has_left(seat)]
    return words.listed([*stayed, THE_HOUSE] if len(stayed) < len(seats) else stayed)


def _title(state: GameState, view: SeatView, game: GameInfo) -> str:
    assert view.result is not None
    winners = state.game.winners or view.result.winners
    named = who(state, winners, game, view.seat)
    is_one = named == THE_HOUSE or (len(winners) == 1 and view.seat not in winners)
    title = "The house wins" if named == THE_HOUSE else f"{named} {'wins' if is_one else 'win'}"
    if view.rules.match == "single":
        return f"{title}!"
    return f"{title} " + ("the match!" if state.ending else f"round {state.game.round_number}")


def _how(state: GameState, view: SeatView, game: GameInfo, local: bool) -> str:
    assert view.result is not None
    if view.result.end == "check-up":
        how = f"Check up, with {words.card_name(view.call_card, local)}."
    else:
        best = "lowest points" if view.rules.ranking == "points" else "fewest cards"
        how = f"The market ran out, so the hand with the {best} takes it."
    winners = state.game.winners or view.result.winners
    if leavers := [game.names[seat] for seat in winners if state.has_left(seat)]:
        return f"{how} The house played the cards that {words.listed(leavers)} left."
    return how


def _tallies(state: GameState, view: SeatView, game: GameInfo) -> list[Tally]:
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
            player=game.players[seat],
            hand=view.shown_hands[seat],
            points=count.points[seat],
            score=count.scores[seat] if knockout else None,
            won=seat in count.winners and not state.has_left(seat),
            out=seat not in state.game.still_in,
            left=state.has_left(seat),
        )
        for seat in sorted(range(len(game.players)), key=standing)
    ]
