"""Table talk. There are set phrases and no free chat, so there is nothing to moderate."""

from __future__ import annotations

import secrets
from functools import partial

from django.core.cache import cache
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from lounge.lib.languages import in_each
from lounge.lib.limits import RateLimit
from lounge.lib.signals import collect
from lounge.realtime import process
from lounge.realtime.messages import Show
from lounge.realtime.polling import Extra
from lounge.tables import signals
from lounge.tables.models import Seat, Table
from lounge.tables.screens import fragment

PHRASES = {
    "well-played": _("Well played"),
    "abeg": _("Abeg!"),
    "no-wahala": _("No wahala"),
    "oya": _("Oya, play!"),
    "chai": _("Chai!"),
    "sorry-o": _("Sorry o"),
    "e-choke": _("E choke!"),
    "good-game": _("Good game"),
    "laugh": "😂",
    "clap": "👏",
    "fire": "🔥",
    "cry": "😭",
}

# The phrases that a watcher may send. All are friendly, since anyone can watch.
CHEERS = {key: PHRASES[key] for key in ("well-played", "e-choke", "clap", "fire")}

CHATTER = RateLimit("table-talk", 4, 15, _("Easy o. Give the table a moment"))
CROWD = RateLimit("table-cheers", 6, 15, _("The crowd is cheering already"))
# Longer than the pause between two polls, even in a hidden tab.
KEPT_SECONDS = 10


def say(table: Table, seat: Seat, phrase: str) -> None:
    _show(table, seat.user_id, seat.number, seat.user.name, phrase)


def cheer(table: Table, user_id: int | None, phrase: str) -> None:
    _show(table, user_id, None, "", phrase)


def latest(code: str, user_id: int | None) -> Extra:
    """What was last said at a table, if that was a moment ago and this user may hear it."""
    if kept := cache.get(f"said:{code}"):
        version, muted_by, *said = kept
        if user_id not in muted_by:
            return Extra(bubble(*said), version)
    return Extra("")


def bubble(seat: int | None, name: str, phrase: str) -> SafeString:
    if seat is None:
        return fragment("cheer", text=PHRASES[phrase])
    return fragment("talk", seat=seat, name=name, text=PHRASES[phrase])


def _show(table: Table, user_id: int | None, seat: int | None, name: str, phrase: str) -> None:
    muted_by = collect(signals.muters_wanted, user_id=user_id) if user_id else []
    process.publish(table.topic, Show(in_each(partial(bubble, seat, name, phrase)), but=muted_by))
    # Also cached, so that any process can show it to pages that poll.
    kept = secrets.token_hex(4), muted_by, seat, name, phrase
    cache.set(f"said:{table.code}", kept, KEPT_SECONDS)
