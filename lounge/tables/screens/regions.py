"""The regions of a table in play, each from what one seat sees."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from math import ceil

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from lounge.lib.languages import cached_by_language
from lounge.realtime.templates import Blank, joined
from lounge.tables.games.state import GameState
from lounge.tables.screens import words
from lounge.tables.screens.templates import filled, fragment
from whot import WHOT, Card, Rules, SeatView
from whot.moves import CATCH, LAST_CARD, MARKET, PASS, SEMI_LAST_CARD, Move

CARDS_IN_A_FAN = 9
CARDS_IN_A_ROW = 10
MOST_BACKS = 10

HandCards = Callable[[Card, bool], SafeString]
"""Renders a card in a hand, given the card and whether it can be played."""


def centre(view: SeatView, local: bool) -> dict[str, SafeString]:
    return {
        "market": fragment("market", size=view.market_size),
        "call_card": fragment(
            "call_card", card=view.call_card, points=view.rules.counts_points, local=local
        ),
        "demand": fragment("demand", need=view.need, pick=view.pick, local=local),
    }


def seat(state: GameState, view: SeatView, number: int) -> SafeString:
    person = state.people[number]
    if person is None or person.status == "left":
        tag = "house"
    elif person.status == "away":
        tag = "away"
    else:
        tag = "offline" if person.connection == "offline" else ""
    return fragment(
        "seat",
        seat=number,
        count=view.counts[number],
        to_move=number == view.turn and not view.result and not state.ending,
        out=number not in view.playing,
        called="" if view.result else _call_made(view, number),
        tag=tag,
        score=view.scores[number] if view.rules.match == "knockout" else None,
    )


def backs(view: SeatView, number: int) -> SafeString:
    """A hand as a watcher sees it."""
    held = view.counts[number] if number in view.playing else 0
    return fragment("backs", seat=number, cards=range(min(held, MOST_BACKS)))


class Latest:
    """The sentence about the latest move. Every seat that it does not name shares one rendering."""

    def __init__(
        self, state: GameState, watched: SeatView, names: Sequence[str], local: bool
    ) -> None:
        self._state, self._view, self._names, self._local = state, watched, names, local
        self._event = event = watched.recent[-1] if watched.recent else None
        self._named = words.named_in(event) if event else ()
        self._last_moves = _last_moves(watched) or None
        self._rendered: dict[int | None, SafeString] = {}

    def for_seat(self, seat: int | None) -> SafeString:
        viewer = seat if seat in self._named else None
        if viewer not in self._rendered:
            self._rendered[viewer] = self._render(viewer)
        return self._rendered[viewer]

    def _render(self, viewer: int | None) -> SafeString:
        state, view, event, local = self._state, self._view, self._event, self._local
        if event is None:
            match = view.rules.match != "single"
            text = _("Round %(round)s is dealt") if match else _("The cards are dealt")
            return fragment("latest", text=text % {"round": state.game.round_number}, kind="deal")
        made_by = words.made_by(state, event, state.recent_by[-1])
        blanks: dict[str, Blank] = {
            "text": words.describe_move(event, self._names, viewer, local, made_by),
            "taken": " ".join([f"{seat}:{count}" for seat, count in event.taken]) or None,
            "did": self._last_moves,
        }
        checked_up = view.result and view.result.end == "check-up"
        banner = "Check up!" if checked_up else words.banner(event, local)
        # Any other banner is a call, which is shouted in English whatever the language.
        translated = not checked_up and (event.move.need is not None or event.move == CATCH)
        return filled(
            "latest",
            blanks,
            kind=event.move.kind,
            seat=event.seat,
            banner=banner,
            translated=translated,
        )


@lru_cache(maxsize=1024)
def prompt(text: str, mine: bool = False) -> SafeString:
    return filled("prompt", {"text": text}, mine=mine)


def advice(text: str = "", move: Move | None = None, step: int | None = None) -> SafeString:
    """A hint or a lesson's text, and its move. With a `step`, the page hides it after that step."""
    return fragment("advice", text=text, move=move, step=step)


def hand(
    held: tuple[Card, ...],
    moves: tuple[Move, ...],
    rules: Rules,
    local: bool,
    made: int | None = None,
) -> SafeString:
    """`moves` is empty unless it is this hand's turn. `made` counts its person's own moves."""
    playable, render_card = {move.card for move in moves}, _hand_cards(rules, local)
    cards = joined([render_card(card, card in playable) for card in held])
    rows = 1 if len(held) <= CARDS_IN_A_FAN else max(2, ceil(len(held) / CARDS_IN_A_ROW))
    across = ceil(len(held) / rows)
    return filled(
        "hand", {"cards": cards, "made": made}, rows=rows, across=across, mine=bool(moves)
    )


def actions(view: SeatView, away_from: str, paused_at: str) -> SafeString:
    """The action buttons. `away_from` or `paused_at` is the table's code if away or paused."""
    moves = view.legal_moves
    market, semi = MARKET in moves, SEMI_LAST_CARD in moves
    # If both calls are legal, the one button calls Last card, which counts as both.
    semi_is_due = LAST_CARD not in moves and (
        semi or (view.rules.semi_last_card and len(view.hand) > 2)
    )
    return fragment(
        "actions",
        market=market,
        must=market and not any(move.card for move in moves),
        pick=view.pick if market else 0,
        keep=PASS in moves,
        decking=PASS in moves and view.decking,
        semi=semi,
        semi_is_due=semi_is_due,
        calls=view.rules.last_card != "off",
        last_card=LAST_CARD in moves,
        catches=view.rules.last_card == "enforced",
        catch=CATCH in moves,
        away_from=away_from,
        paused_at=paused_at,
    )


def rules_in_force(name: str, rules: Rules, preset_slug: str, offline: bool = False) -> SafeString:
    return fragment("rules_in_force", name=name, rules=rules, slug=preset_slug, offline=offline)


def _last_moves(view: SeatView) -> str:
    """The card that each seat last played, or how many it took: "1:7:star,2:+1"."""
    moves: dict[int, str] = {}
    for event in reversed(view.recent):
        for seat, count in event.taken:
            if seat not in moves:
                moves[seat] = f"{seat}:+{count}"
        if event.seat not in moves and (card := event.move.card):
            moves[event.seat] = f"{event.seat}:{card.number}:{card.shape or 'whot'}"
        if len(moves) == len(view.playing):
            break
    return ",".join(moves.values())


def _call_made(view: SeatView, seat: int) -> str:
    if seat in view.called:
        return "Last card"
    return "Semi last" if seat in view.semi_called and view.counts[seat] > 1 else ""


@cached_by_language(256)
def _hand_cards(rules: Rules, local: bool) -> HandCards:
    """A cached renderer for each rule set, so that the slow hash of `rules` is not in every key."""

    def render_card(card: Card, playable: bool) -> SafeString:
        return _hand_card(card, playable, words.power(card, rules), rules.counts_points, local)

    return cache(render_card)


@cached_by_language(None)
def _hand_card(card: Card, playable: bool, power: str, points: bool, local: bool) -> SafeString:
    return fragment(
        "hand_card",
        card=card,
        playable=playable,
        power=power,
        points=points,
        whot=card == WHOT,
        local=local,
    )
