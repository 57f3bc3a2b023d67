"""The result panel at the end of a round or a game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString

from lounge.realtime.templates import joined
from lounge.tables.games.state import GameState
from lounge.tables.screens import afterwards, words
from lounge.tables.screens.characters import Remark
from lounge.tables.screens.snapshot import Snapshot
from lounge.tables.screens.templates import fragment, result_fragment
from lounge.tables.values.entries import Ending
from lounge.tables.values.info import GameInfo, PlayerInfo
from whot import Card, SeatView
from whot.game import LONGEST_ROUND
from whot.scoring import rank

THE_HOUSE = "the house"
NO_WINNER = {
    Ending.ABANDONED.value: "Everyone left or was away.",
    Ending.CLOSED.value: "This game was stopped.",
    Ending.STALLED.value: f"The round was stopped after {LONGEST_ROUND:,} moves.",
}


class ResultRow(NamedTuple):
    place: int
    player: PlayerInfo
    hand: tuple[Card, ...]
    points: int
    score: int | None
    won: bool
    out: bool
    left: bool


def result(
    snapshot: Snapshot, view: SeatView, user_id: int | None, remark: Remark | None, origin: str
) -> SafeString:
    if not (snapshot.state and snapshot.table.game and (view.result or snapshot.state.ending)):
        return fragment("result")
    state, game = snapshot.state.as_shown, snapshot.table.game
    local = snapshot.table.says_local_words(user_id)
    over = bool(state.ending)
    if state.ending in NO_WINNER:
        # Other tables say why they were cleared in place of Play again.
        why = snapshot.table.why_cleared if snapshot.table.one_game else ""
        how, rows = why or NO_WINNER[state.ending], []
    else:
        how, rows = _how(state, view, game, local), _rows(state, view, game)
    knockout_at = view.rules.knockout_at if view.rules.match == "knockout" else None
    rendered = [
        result_fragment(
            "result_row",
            row=row,
            theme=snapshot.table.theme,
            local=local,
            mine=row.player.seat == view.seat,
            points=view.rules.counts_points,
            knockout_at=knockout_at,
        )
        for row in rows
    ]
    return result_fragment(
        "result",
        slot=joined(rendered),
        winner=next((row.player for row in rows if row.won), None),
        title=headline(state, view, game),
        how=how,
        won=any(row.won and row.player.seat == view.seat for row in rows),
        speaker=game.names[remark.seat] if remark else "",
        remark=remark.text if remark else "",
        points=view.rules.counts_points,
        over=over,
        knockout_at=knockout_at,
        people_are_out=state.people_are_out,
        notes=tuple(one for one in game.notes if one.user_id in (None, user_id) and not one.folded),
        afterwards=afterwards.result_links(snapshot, user_id, origin),
    )


def headline(state: GameState, view: SeatView, game: GameInfo) -> str:
    """Who won the round or the game, or "" while it goes on."""
    if state.ending in NO_WINNER:
        return "No winner"
    return _title(state, view, game) if view.result else ""


def who(state: GameState, seats: Sequence[int], game: GameInfo, viewer: int | None = None) -> str:
    """The names of these seats' players, as a phrase. Anyone who has left is named as the house."""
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
        why = "Time was up" if view.result.end == "time" else "The market ran out"
        how = f"{why}, so the hand with the {best} takes it."
    winners = state.game.winners or view.result.winners
    if leavers := [game.names[seat] for seat in winners if state.has_left(seat)]:
        return f"{how} The house played the cards that {words.listed(leavers)} left."
    return how


def _rows(state: GameState, view: SeatView, game: GameInfo) -> list[ResultRow]:
    count, knockout = view.result, view.rules.match == "knockout"
    assert count is not None

    def sort_key(seat: int) -> tuple[object, ...]:
        if places := state.game.places:
            return (places[seat],)
        return (
            seat not in view.playing,
            count.scores[seat],
            rank(view.rules, view.shown_hands[seat]),
        )

    order = sorted(range(len(game.players)), key=sort_key)
    keys = [sort_key(seat) for seat in order]
    return [
        ResultRow(
            place=keys.index(sort_key(seat)) + 1,
            player=game.players[seat],
            hand=view.shown_hands[seat],
            points=count.points[seat],
            score=count.scores[seat] if knockout else None,
            won=seat in count.winners and not state.has_left(seat),
            out=seat not in state.game.still_in,
            left=state.has_left(seat),
        )
        for seat in order
    ]
