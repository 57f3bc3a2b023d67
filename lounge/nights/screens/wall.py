"""The screen on the wall. It is the same for everybody, and is given only what a watcher sees."""

import time
from collections.abc import Collection
from datetime import timedelta
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from lounge.lib.brand.models import Brand
from lounge.lib.phrases import listed
from lounge.nights.models import Night
from lounge.nights.screens.summary import Phase, Summary, TableLine, won
from lounge.nights.standings import Row
from lounge.realtime.regions import Screen
from lounge.realtime.templates import Templates
from lounge.tables.games import loading
from lounge.tables.games.state import GameState
from lounge.tables.screens import words
from lounge.tables.values.info import GameInfo, TableInfo

SUMMARY_SECONDS = 1.5
RESULT_SHOWN = timedelta(seconds=6)
ARRIVALS = 18
ROUND_WINNERS = 6
# The leaders are always shown. The rest are paged through below them.
LEADERS, OTHERS, TURN_SECONDS = 6, 4, 6
WIDEST_FAN = 14

_templates = Templates("nights/wall", kept=0)


class Hand(NamedTuple):
    name: str
    avatar: str
    backs: range
    to_move: bool
    won: bool
    note: str


class Wall:
    """Reads one night again and again, keeping its featured table between reads."""

    def __init__(self, code: str) -> None:
        self._code = code
        self._summary: Summary | None = None
        self._read_at = 0.0
        self._table: TableInfo | None = None
        self._state: GameState | None = None

    def screen(self) -> Screen:
        if self._summary is None or time.monotonic() > self._read_at + SUMMARY_SECONDS:
            self._summary = Summary(Night.objects.get(code=self._code))
            self._read_at = time.monotonic()
        summary, night = self._summary, self._summary.night
        # Somebody who has joined but never been seated has no standing.
        seated = [
            row for row in summary.rows if row.total.games or row.entrant_id in summary.seated
        ]
        rows = _on_show(seated)
        return Screen(
            {
                "brand": _templates.render("brand", brand=Brand.current),
                "now": _templates.render("now", night=night, headline=summary.headline),
                "main": self._main(summary),
                "side": _templates.render("standings", rows=rows),
            }
        )

    def _main(self, summary: Summary) -> str:
        night, rows = summary.night, summary.rows
        if night.ended_at:
            return _templates.render(
                "podium", podium=summary.podium, winners=summary.winners, headline=summary.headline
            )
        if night.phase == Phase.WAITING:
            latest, more = rows[: -ARRIVALS - 1 : -1], max(0, len(rows) - ARRIVALS)
            return _templates.render("arrivals", latest=latest, players=len(rows), more=more)
        if night.phase == Phase.PLAYING and (line := _featured(summary.tables)):
            label = (
                _("The final")
                if night.in_final
                else _("Table %(number)s") % {"number": line.number}
            )
            return _templates.render("table", label=label, **self._watch(line.code))
        first = {pk for pk, seated in summary.seated.items() if seated.won}
        winners = [row for row in rows if row.entrant_id in first]
        return _templates.render(
            "break",
            round=night.round,
            headline=summary.headline,
            winners=winners[:ROUND_WINNERS],
            more=len(winners[ROUND_WINNERS:]),
        )

    def _watch(self, code: str) -> dict[str, Any]:
        if self._table and self._table.code != code:
            self._table = self._state = None
        self._table, self._state = loading.catch_up(code, self._table, self._state)
        game, state = self._table.game, self._state
        return _table(game, state) if game and state else {}


def _featured(tables: list[TableLine]) -> TableLine | None:
    """The highest table that is playing, once the last one's result has been seen."""
    lately = timezone.now() - RESULT_SHOWN
    return next((one for one in tables if not one.ended_at or one.ended_at > lately), None)


def _on_show(rows: list[Row]) -> list[Row]:
    starts = range(LEADERS, max(len(rows), LEADERS + 1), OTHERS)
    start = starts[int(time.time() / TURN_SECONDS) % len(starts)]
    return rows[:LEADERS] + rows[start : start + OTHERS]


def _table(game: GameInfo, state: GameState) -> dict[str, Any]:
    view = state.game.view()
    result = view.result

    def note(seat: int) -> str:
        if seat not in view.playing or (result and seat in result.out):
            return pgettext("out of a match", "Out")
        if result:
            left = ngettext(
                "%(points)s point left", "%(points)s points left", result.points[seat]
            ) % {"points": result.points[seat]}
            return left if view.counts[seat] else "Check up!"
        if state.house_plays(seat):
            return _("Away")
        return "Last card!" if seat in view.called else words.cards(view.counts[seat])

    hands = [
        Hand(
            player.name,
            player.avatar,
            range(min(view.counts[player.seat], WIDEST_FAN)),
            to_move=player.seat == view.turn and not (result or state.ending),
            won=player.seat in state.winners,
            note=note(player.seat),
        )
        for player in game.players
    ]
    return {
        "hands": hands,
        "call_card": view.call_card,
        "market": view.market_size,
        "need": None if result else view.need,
        "pick": 0 if result else view.pick,
        "commentary": _commentary(game, state),
    }


def _commentary(game: GameInfo, state: GameState) -> str:
    view = state.game.view()

    def named(seats: Collection[int]) -> list[str]:
        return [game.names[seat] for seat in seats]

    if state.ending:
        return won(named(state.winners)) if state.winners else _("The game ended with no winner")
    if view.result and view.result.out:
        return _("That puts out %(names)s") % {"names": listed(named(view.result.out))}
    if view.result:
        return _("Nobody goes out")
    if latest := words.describe_recent_moves(state, view, game.names, False):
        return latest[0]
    return _("The cards are dealt. %(name)s starts") % {"name": game.names[view.turn]}
