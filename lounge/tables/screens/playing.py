"""The screen of a table whose game has been dealt."""

from __future__ import annotations

import time
from typing import Any, NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from lounge.lib.languages import cached_by_language, current_language
from lounge.lib.phrases import stored
from lounge.realtime.regions import Screen
from lounge.realtime.templates import Blank
from lounge.tables.games import clock
from lounge.tables.screens import afterwards, characters, ending, regions, words
from lounge.tables.screens.kept import Kept
from lounge.tables.screens.snapshot import Snapshot
from lounge.tables.screens.templates import filled, fragment
from lounge.tables.values.entries import SPEEDS
from lounge.tables.values.extras import Theme
from lounge.tables.values.info import GameInfo
from whot import SeatView
from whot.view import seated

SPEED_NAMES = {
    "relaxed": gettext_noop("Relaxed"),
    "brisk": gettext_noop("Brisk"),
    "instant": gettext_noop("Instant"),
}


class Bar(NamedTuple):
    """The top of the table, which is the same for all who play."""

    code: str
    heading: str
    subheading: str
    plays: bool
    hints: bool
    pausable: bool


class Shared(NamedTuple):
    """What the viewers of one language, who use the same words for the shapes, have in common."""

    regions: dict[str, SafeString]
    names: tuple[str, ...]
    latest: regions.Latest
    prompt: SafeString


class Playing:
    """Builds the screens for one snapshot. What viewers share is built once a language."""

    def __init__(self, snapshot: Snapshot, kept: Kept) -> None:
        assert snapshot.state is not None
        assert snapshot.table.game is not None
        self.snapshot, self.state, self.game = (
            snapshot,
            snapshot.state.as_shown,
            snapshot.table.game,
        )
        self.over = bool(self.state.ending)
        self._kept = kept
        self._watched = self.state.game.view()
        self._pausable = self.state.alone and not self.state.time_limit
        self._still_in = () if self.over else self.state.game.still_in
        self._step = filled("step", self._read_clock())
        self._why_stopped = self._why_nobody_moves()
        self._remark = self._house_remark()
        self._shared: dict[tuple[bool, str], Shared] = {}

    def screen(self, user_id: int | None, origin: str = "") -> Screen:
        table, state, game = self.snapshot.table, self.state, self.game
        seat = self.snapshot.seat_of(user_id)
        view = self._watched if seat is None else seated(self._watched, state.game.round, seat)
        if self.over:
            view = view._replace(legal_moves=())
        person = None if seat is None else state.people[seat]
        local, language = table.says_local_words(user_id), current_language()
        if (shared := self._shared.get((local, language))) is None:
            shared = self._shared[local, language] = self._share(local)
        parts, reader = shared.regions.copy(), (seat, language)
        if seat is None:
            parts.update(self._backs())
        if table.theme.guide:
            parts["advice"] = self._guidance(view, local)
        if self.over or view.result:
            parts["result"] = ending.result(self.snapshot, view, user_id, self._remark, origin)
            parts["next"] = afterwards.next_game(self.snapshot, user_id)
        parts["latest"] = shared.latest.for_seat(seat)
        parts["prompt"] = self._own_prompt(view, shared.names, local) or shared.prompt
        moves = view.legal_moves if seat == view.turn else ()
        made = person.own_moves if person else None
        parts["hand"] = self._kept.get(
            reader, regions.hand, view.hand, moves, view.rules, local, made
        )
        parts["actions"] = self._actions(view, user_id)
        parts["step"] = self._step
        has_seat = seat is not None or table.sitter(user_id) is not None
        context, sheets = self._kept.get(
            reader,
            _context_and_sheets,
            table.code,
            table.name if table.one_game else "",
            table.theme,
            game,
            seat,
            has_seat,
            seat in self._still_in,
            not self.over,
            local,
            self._pausable,
            "" if seat is None or None not in state.people else state.speed_of(seat),
        )
        if whots := tuple([move for move in moves if move.need]):
            sheets = sheets | {"shapes": fragment("shapes", moves=whots, local=local)}
        return Screen(parts, "tables/playing.html", context, sheets)

    def _share(self, local: bool) -> Shared:
        view, said, names = self._watched, self._remark, self.game.names
        parts = regions.centre(view, local)
        for seat in range(len(self.game.players)):
            parts[f"seat{seat}"] = regions.seat(self.state, view, seat)
        # A remark at the end of a round is shown in the result panel instead.
        parts["remark"] = (
            fragment("remark", seat=said.seat, name=names[said.seat], text=_(said.text))
            if said and not view.result
            else fragment("remark")
        )
        latest = regions.Latest(self.state, view, names, local)
        return Shared(parts | _empty_regions(), names, latest, self._watchers_prompt(names, local))

    def _backs(self) -> dict[str, SafeString]:
        seats = range(len(self.game.players))
        return {f"backs{seat}": regions.backs(self._watched, seat) for seat in seats}

    def _guidance(self, view: SeatView, local: bool) -> SafeString:
        guide = self.snapshot.table.theme.guide
        is_guided = view.seat is not None and not self._why_stopped
        if guide and is_guided and (said := guide(view, local)):
            return regions.advice(said.text, said.move)
        return regions.advice()

    def _house_remark(self) -> characters.Remark | None:
        if self.state.stopped or None not in self.state.people:
            return None
        avatars = [player.avatar if player.house else "" for player in self.game.players]
        return characters.remark(self._watched, avatars, self.game.key, self.state.step)

    def _watchers_prompt(self, names: tuple[str, ...], local: bool) -> SafeString:
        why = self._why_stopped
        return regions.prompt(_(why) if why else words.prompt(self._watched, names, local))

    def _own_prompt(self, view: SeatView, names: tuple[str, ...], local: bool) -> SafeString | None:
        """None for a seat that is told what a watcher is."""
        mine = bool(view.legal_moves) and view.seat == view.turn
        if self._why_stopped:
            return regions.prompt(_(self._why_stopped), mine)
        if view.seat is None:
            return None
        if view.seat not in view.playing:
            return regions.prompt(_("You are out of this match"))
        if clock.is_last_chance(self.state, view.seat):
            return regions.prompt(words.last_chance(view, names, local), mine)
        return regions.prompt(words.prompt(view, names, local), mine) if view.legal_moves else None

    def _actions(self, view: SeatView, user_id: int | None) -> SafeString:
        table = self.snapshot.table
        if view.seat is not None:
            away = self.state.house_plays(view.seat) and not self.over
            paused = self.state.paused and not self.over
            return regions.actions(view, table.code if away else "", table.code if paused else "")
        return fragment(
            "watching",
            code=table.code,
            claimed=table.sitter(user_id) is not None,
            room=len(table.sitters) < table.size and not table.closed,
            next_hash=table.next_hash,
            rules_digest=table.rules_digest,
            over=self.over,
            one_game=table.one_game,
        )

    def _why_nobody_moves(self) -> str:
        if self.over or self.state.game.round.result:
            return (
                gettext_noop("The game is over") if self.over else gettext_noop("The round is over")
            )
        if self.state.frozen_at:
            return gettext_noop("The house is finishing the match")
        if self.state.paused:
            return gettext_noop("The game is paused")
        if clock.everyone_is_away(self.state):
            return gettext_noop("Everyone is away, so the game is waiting")
        return ""

    def _read_clock(self) -> dict[str, Blank]:
        state, awake_since = self.state, self.snapshot.awake_since
        if state.frozen_at or state.paused:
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


@cached_by_language(1)
def _empty_regions() -> dict[str, SafeString]:
    return {name: fragment(name) for name in ("advice", "result", "next")}


def _context_and_sheets(
    code: str,
    table_name: str,
    theme: Theme,
    game: GameInfo,
    seat: int | None,
    has_seat: bool,
    holding_cards: bool,
    in_play: bool,
    local: bool,
    pausable: bool,
    speed: str,
) -> tuple[dict[str, Any], dict[str, SafeString]]:
    """The layout's context and the sheets, with no Whot to play."""
    people = sum(not player.house for player in game.players)
    house_plays = people < len(game.players)
    level = stored(game.house_level.capitalize()) if house_plays and not theme.guide else ""
    terms = (
        [stored(game.rules_name), level]
        if table_name
        else [level and _("%(level)s level") % {"level": level}]
    )
    rated = game.rated and (seat is None or not game.players[seat].guest)
    context = {
        "game": game.id,
        "hash": game.hash,
        "bar": Bar(
            code,
            heading=stored(table_name or game.rules_name),
            subheading=" · ".join(filter(None, [_("Rated") if rated else "", *terms])),
            plays=seat is not None,
            hints=seat is not None and people == 1 and theme.hints and not theme.guide,
            pausable=seat is not None and pausable,
        ),
        "theme": theme,
        "others": game.players if seat is None else game.players[seat + 1 :] + game.players[:seat],
        "me": None if seat is None else game.players[seat],
    }
    sheets = {
        "shapes": fragment("shapes", moves=(), local=local),
        "speed": fragment(
            "speed",
            code=code,
            speeds=tuple([(str(one), _(SPEED_NAMES[one])) for one in SPEEDS]),
            chosen=str(speed),
            alone=people == 1,
        )
        if speed and in_play
        else fragment("speed"),
        "rules": regions.rules_in_force(
            game.rules_name, game.rules, game.preset_slug, theme.offline
        ),
        "exits": fragment(
            "exits",
            code=code,
            theme=theme,
            seated=has_seat,
            holding_cards=holding_cards,
            game=in_play,
            local=local,
        ),
        "forfeit": fragment(
            "forfeit",
            code=code,
            holding_cards=holding_cards,
            costs_rating=game.rated and seat is not None and game.players[seat].member,
        ),
    }
    return context, sheets
