"""Table talk. There are set phrases and no free chat, so there is nothing to moderate."""

from __future__ import annotations

from accounts.limits import Limit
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

CHATTER = Limit("table-talk", 4, 15, "Easy o. Give the table a moment")


def bubble(seat: int, name: str, phrase: str) -> str:
    return fragment("talk", seat=seat, name=name, text=PHRASES[phrase])
