"""The result panel at the end of a round or a game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from lounge.lib.phrases import listed, number
from lounge.realtime.templates import joined
from lounge.tables.games.state import GameState
from lounge.tables.screens import afterwards, words
from lounge.tables.screens.characters import Remark
from lounge.tables.screens.snapshot import Snapshot
from lounge.tables.screens.templates import fragment, result_fragment
from lounge.tables.values.entries import Ending
from lounge.tables.values.info import GameInfo, PlayerInfo
from lounge.tables.values.results import shared_places
from whot import Card, SeatView
from whot.game import LONGEST_ROUND
from whot.scoring import rank

NO_WINNER = (Ending.ABANDONED, Ending.CLOSED, Ending.STALLED)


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
        how, rows = why or _why_no_winner(state.ending), []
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
        remark=_(remark.text) if remark else "",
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
        return _("No winner")
    return _title(state, view, game) if view.result else ""


def who(state: GameState, seats: Sequence[int], game: GameInfo) -> str:
    """The names of these seats' players, as a phrase. Anyone who has left is named as the house."""
    stayed = [game.names[seat] for seat in seats if not state.has_left(seat)]
    return listed([*stayed, _("the house")] if len(stayed) < len(seats) else stayed)


def _title(state: GameState, view: SeatView, game: GameInfo) -> str:
    assert view.result is not None
    winners = state.game.winners or view.result.winners
    others = [seat for seat in winners if seat != view.seat]
    if all(map(state.has_left, winners)):
        titles = (
            _("The house wins!"),
            _("The house wins the match!"),
            _("The house wins round %(round)s"),
        )
    elif not others:
        titles = _("You win!"), _("You win the match!"), _("You win round %(round)s")
    elif view.seat in winners:
        titles = (
            _("You and %(names)s win!"),
            _("You and %(names)s win the match!"),
            _("You and %(names)s win round %(round)s"),
        )
    else:
        count = len(winners)
        titles = (
            ngettext("%(names)s wins!", "%(names)s win!", count),
            ngettext("%(names)s wins the match!", "%(names)s win the match!", count),
            ngettext("%(names)s wins round %(round)s", "%(names)s win round %(round)s", count),
        )
    single, match, round = titles
    title = single if view.rules.match == "single" else match if state.ending else round
    return title % {"names": who(state, others, game), "round": state.game.round_number}


def _why_no_winner(ending: str) -> str:
    if ending == Ending.STALLED:
        return ngettext(
            "The round was stopped after %(moves)s move.",
            "The round was stopped after %(moves)s moves.",
            LONGEST_ROUND,
        ) % {"moves": number(LONGEST_ROUND)}
    if ending == Ending.CLOSED:
        return _("This game was stopped.")
    return _("Everyone left or was away.")


def _how(state: GameState, view: SeatView, game: GameInfo, local: bool) -> str:
    assert view.result is not None
    by_points = view.rules.ranking == "points"
    if view.result.end == "check-up":
        how = _("Check up, with %(card)s.") % {"card": words.card_name(view.call_card, local)}
    elif view.result.end == "time" and by_points:
        how = _("Time was up, so the hand with the lowest points takes it.")
    elif view.result.end == "time":
        how = _("Time was up, so the hand with the fewest cards takes it.")
    elif by_points:
        how = _("The market ran out, so the hand with the lowest points takes it.")
    else:
        how = _("The market ran out, so the hand with the fewest cards takes it.")
    winners = state.game.winners or view.result.winners
    if leavers := [game.names[seat] for seat in winners if state.has_left(seat)]:
        left = ngettext(
            "The house played the cards that %(names)s left.",
            "The house played the cards that %(names)s left.",
            len(leavers),
        )
        return " ".join([how, left % {"names": listed(leavers)}])
    return how


def _rows(state: GameState, view: SeatView, game: GameInfo) -> list[ResultRow]:
    count, knockout = view.result, view.rules.match == "knockout"
    assert count is not None
    places = state.game.places

    def sort_key(seat: int) -> tuple[object, ...]:
        if places:
            return (places[seat],)
        return (
            seat not in view.playing,
            count.scores[seat],
            rank(view.rules, view.shown_hands[seat]),
        )

    seats = range(len(game.players))
    shown_places = shared_places([sort_key(seat) for seat in seats])
    return [
        ResultRow(
            place=shown_places[seat],
            player=game.players[seat],
            hand=view.shown_hands[seat],
            points=count.points[seat],
            score=count.scores[seat] if knockout else None,
            won=seat in count.winners and not state.has_left(seat),
            out=seat not in state.game.still_in,
            left=state.has_left(seat),
        )
        for seat in sorted(seats, key=lambda seat: shown_places[seat])
    ]
