"""Table talk. There are set phrases and no free chat, so there is nothing to moderate."""

from __future__ import annotations

import secrets

from django.core.cache import cache
from django.utils.safestring import SafeString

from accounts.limits import Limit
from lounge.realtime import process
from lounge.realtime.messages import Show
from lounge.realtime.polling import Extra
from lounge.tables.models import Table
from lounge.tables.screens import fragment

PHRASES = {
    "well-played": "Well played",
    "abeg": "Abeg!",
    "no-wahala": "No wahala",
    "oya": "Oya, play!",
    "chai": "Chai!",
    "sorry-o": "Sorry o",
    "e-choke": "E choke!",
    "good-game": "Good game",
    "laugh": "😂",
    "clap": "👏",
    "fire": "🔥",
    "cry": "😭",
}

# What a watcher may say. It is all kind, since anyone can watch.
CHEERS = {key: PHRASES[key] for key in ("well-played", "e-choke", "clap", "fire")}

CHATTER = Limit("table-talk", 4, 15, "Easy o. Give the table a moment")
CROWD = Limit("table-cheers", 6, 15, "The crowd is cheering already")
# Longer than the pause between two polls, even in a hidden tab.
KEPT_SECONDS = 10


def say(table: Table, seat: int, name: str, phrase: str) -> None:
    _show(table, seat, name, phrase)


def cheer(table: Table, phrase: str) -> None:
    _show(table, None, "", phrase)


def latest(code: str) -> Extra:
    """What was last said at a table, if that was a moment ago."""
    if kept := cache.get(f"talk:{code}"):
        version, *said = kept
        return Extra(bubble(*said), version)
    return Extra("")


def bubble(seat: int | None, name: str, phrase: str) -> SafeString:
    if seat is None:
        return fragment("cheer", text=PHRASES[phrase])
    return fragment("talk", seat=seat, name=name, text=PHRASES[phrase])


def _show(table: Table, seat: int | None, name: str, phrase: str) -> None:
    process.publish(table.topic, Show(bubble(seat, name, phrase)))
    # Where any process can find it, for pages that have no socket.
    cache.set(f"talk:{table.code}", (secrets.token_hex(4), seat, name, phrase), KEPT_SECONDS)
