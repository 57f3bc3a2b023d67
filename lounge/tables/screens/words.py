"""What the table says: what has just happened, and what to do now."""

from __future__ import annotations

from collections.abc import Sequence

from django.utils.translation import pgettext

from lounge.lib.languages import cached_by_language
from lounge.lib.languages import cached_gettext as _
from lounge.lib.languages import cached_ngettext as ngettext
from lounge.lib.phrases import either, listed
from lounge.rulesets import shapes
from lounge.tables.games.state import GameState
from lounge.tables.values.entries import By
from whot import Card, Effect, Rules, SeatView
from whot.moves import CATCH, LAST_CARD, MARKET, PASS, Event
from whot.review import wording
from whot.review.wording import CALL_NAMES

worded = cached_by_language(1024)(shapes.worded)


def card_name(card: Card, local: bool) -> str:
    return worded(wording.card_name(card), local)


def power(card: Card, rules: Rules) -> str:
    """What a card does under these rules, or "" for a plain one."""
    if rules.skips(card) == 2:
        return pgettext("on a card, 9 letters at most", "Suspend 2")
    powers: dict[Effect | None, str] = {
        Effect.HOLD_ON: "Hold on",
        Effect.PICK_TWO: "Pick 2",
        Effect.PICK_THREE: "Pick 3",
        Effect.SUSPENSION: pgettext("on a card, 9 letters at most", "Suspend"),
        Effect.GENERAL_MARKET: pgettext("on a card, 9 letters at most", "All pick"),
        Effect.WHOT: pgettext("on a card, 9 letters at most", "Any shape"),
    }
    return powers.get(rules.effect_of(card), "")


def cards(count: int) -> str:
    return ngettext("%(count)s card", "%(count)s cards", count) % {"count": count}


def describe_move(
    event: Event, names: Sequence[str], viewer: int | None, local: bool, made_by: str = ""
) -> str:
    """A move in a sentence or two, with why anyone got cards.

    `made_by` is By.HOUSE or By.CLOCK if the move was made for a person, and otherwise empty.
    """
    move, is_own, name = event.move, event.seat == viewer, names[event.seat]
    blanks: dict[str, object] = {"name": _("the house") if made_by else name}
    if move.card:
        text = _played(event, is_own and not made_by, viewer)
        blanks["card"] = card_name(move.card, local)
        if move.need:
            blanks["shape"] = worded(f"a {move.need}", local)
        elif event.skipped:
            blanks["others"] = listed([names[seat] for seat in event.skipped if seat != viewer])
        elif event.effect:
            blanks["call"] = event.effect.label
    else:
        blanks["count"] = count = sum([count for _seat, count in event.taken])
        blanks["call"] = CALL_NAMES.get(event.missed if move == CATCH else move)
        if move == CATCH:
            caught = event.taken[0][0] if event.taken else None
            blanks["other"] = _("someone") if caught is None else names[caught]
            was_viewer = caught is not None and caught == viewer
            text = _caught(is_own and not made_by, was_viewer, count)
        else:
            text = _did(event, is_own and not made_by, count)
    text %= blanks
    if made_by:
        text = _made_for(made_by, is_own) % {"name": name, "move": text}
    if event.reshuffled:
        return _("%(move)s. The pile was shuffled into a new market") % {"move": text}
    return text


def _played(event: Event, you: bool, viewer: int | None) -> str:
    if event.move.need:
        if you:
            return _("You played %(card)s and asked for %(shape)s")
        return _("%(name)s played %(card)s and asked for %(shape)s")
    if event.skipped:
        if you:
            return _("You played %(card)s, suspending %(others)s")
        if viewer not in event.skipped:
            return _("%(name)s played %(card)s, suspending %(others)s")
        if len(event.skipped) > 1:
            return _("%(name)s played %(card)s, suspending you and %(others)s")
        return _("%(name)s played %(card)s, suspending you")
    if event.effect is Effect.GENERAL_MARKET:
        if you:
            return _("You played %(card)s: everyone else takes a card")
        return _("%(name)s played %(card)s: everyone else takes a card")
    if event.effect:
        return (
            _("You played %(card)s: %(call)s") if you else _("%(name)s played %(card)s: %(call)s")
        )
    if event.decking:
        return _("You decked %(card)s") if you else _("%(name)s decked %(card)s")
    return _("You played %(card)s") if you else _("%(name)s played %(card)s")


def _did(event: Event, you: bool, count: int) -> str:
    if event.move == MARKET and event.owed:
        if you:
            return ngettext("You picked %(count)s card", "You picked %(count)s cards", count)
        return ngettext("%(name)s picked %(count)s card", "%(name)s picked %(count)s cards", count)
    if event.move == MARKET:
        return _("You went to market") if you else _("%(name)s went to market")
    if event.move == PASS and event.decking:
        return _("You finished decking") if you else _("%(name)s finished decking")
    if event.move == PASS:
        return _("You kept the card") if you else _("%(name)s kept the card")
    return _("You called %(call)s") if you else _("%(name)s called %(call)s")


def _caught(you: bool, was_viewer: bool, count: int) -> str:
    if you:
        return ngettext(
            "You caught %(other)s not calling %(call)s: %(count)s card",
            "You caught %(other)s not calling %(call)s: %(count)s cards",
            count,
        )
    if was_viewer:
        return ngettext(
            "%(name)s caught you not calling %(call)s: %(count)s card",
            "%(name)s caught you not calling %(call)s: %(count)s cards",
            count,
        )
    return ngettext(
        "%(name)s caught %(other)s not calling %(call)s: %(count)s card",
        "%(name)s caught %(other)s not calling %(call)s: %(count)s cards",
        count,
    )


def _made_for(made_by: str, you: bool) -> str:
    if made_by == By.CLOCK:
        return (
            _("Time ran out for you: %(move)s") if you else _("Time ran out for %(name)s: %(move)s")
        )
    return _("For you: %(move)s") if you else _("For %(name)s: %(move)s")


def describe_recent_moves(
    state: GameState, view: SeatView, names: Sequence[str], local: bool
) -> list[str]:
    """The latest moves, newest first."""
    return [
        describe_move(event, names, view.seat, local, made_by(state, event, by))
        for event, by in zip(reversed(view.recent), reversed(state.recent_by), strict=False)
    ]


def made_by(state: GameState, event: Event, by: str) -> str:
    return by if state.people[event.seat] and by != By.PERSON else ""


def named_in(event: Event) -> tuple[int, ...]:
    """The seats that `describe_move` may call "you"."""
    return event.seat, *event.skipped, *[seat for seat, _count in event.taken]


def banner(event: Event, local: bool) -> str:
    """What a player would call out."""
    if event.move.need:
        return _("I need %(shape)s!") % {"shape": worded(event.move.need, local)}
    if event.effect:
        return f"{event.effect.label}!"
    if event.move in CALL_NAMES:
        return f"{CALL_NAMES[event.move]}!"
    if event.decking and event.move.card:
        return "Double decking!"
    return _("Caught!") if event.move == CATCH else ""


def prompt(view: SeatView, names: Sequence[str], local: bool) -> str:
    """One line for a round in progress."""
    moves = view.legal_moves
    if view.seat is not None and view.exposed == view.seat:
        # Where both calls are open, the one button calls Last card, which counts as both.
        if LAST_CARD not in moves:
            return _("Quick, call Semi last card!")
        return _("Quick, call Last card before you are caught!")
    if view.seat != view.turn:
        if CATCH in moves and view.exposed is not None:
            blanks = {"name": names[view.exposed], "call": CALL_NAMES[view.missed]}
            return _("%(name)s forgot %(call)s. Catch!") % blanks
        return _("Waiting for %(name)s") % {"name": names[view.turn]}
    can_play = any(move.card for move in moves)
    if view.decking:
        text = _("Play %(cards)s, or tap Done")
    elif PASS in moves:
        text = _("Play the card you drew, or keep it")
    elif view.pick:
        text = _("Defend with %(cards)s, or pick %(count)s") if can_play else _("Pick %(count)s")
    elif can_play:
        text = _("Your turn: %(cards)s")
    else:
        text = _("Your turn: nothing to play, so go to market")
    return text % {"cards": either([worded(one, local) for one in view.wanted]), "count": view.pick}


def last_chance(view: SeatView, names: Sequence[str], local: bool) -> str:
    """The prompt for someone whose next missed turn hands their seat to the house."""
    if view.seat == view.turn:
        return _("Move now, or the house takes your seat")
    if view.exposed is not None:
        return prompt(view, names, local)
    return _("Miss again and the house takes your seat")
