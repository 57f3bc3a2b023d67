"""Faces, drawn in a few hundred bytes of SVG from a code such as "=2410530".

A code has one digit for each of PARTS. Codes are stored, so only ever add to the end of a list.
"""

import secrets
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

SKINS = {
    "Ebony": "#4d2f20",
    "Cocoa": "#653d25",
    "Chestnut": "#7d4c2c",
    "Bronze": "#99613a",
    "Honey": "#bb8252",
    "Fair": "#e8bd98",
}
CLOTHS = {
    "Coral": "#d43",
    "Wine": "#823",
    "Green": "#175",
    "Indigo": "#339",
    "Purple": "#839",
    "Orange": "#e72",
    "Teal": "#189",
    "White": "#fff",
}
WALLS = {
    "Sand": "#edb",
    "Mint": "#9db",
    "Sky": "#9ce",
    "Lilac": "#cbe",
    "Rose": "#fbb",
    "Peach": "#fb8",
}

# What goes behind the head, and what goes over it. Hair is the default fill, black.
HEADS = {
    "Low cut": ("", '<path d="M18 30c-3-21 31-21 28 0l-3-8H21z"/>'),
    "Afro": (
        '<circle cx="32" cy="26" r="20"/>',
        '<path d="M18 28c0-17 28-17 28 0-7-8-21-8-28 0"/>',
    ),
    "Locs": (
        "",
        '<path d="M30 16Q13 17 14 43M34 16q17 1 16 27M31 18q-10 2-12 10M33 18q10 2 12 10'
        'M21 15q11-6 22 0" fill="none" stroke="#000" stroke-width="6"/>',
    ),
    "Face cap": (
        "",
        '<path d="M18 26c-1-21 29-21 28 0z" fill="{cloth}"/>'
        '<path d="M19 24h34" stroke="{cloth}" stroke-width="4"/>'
        '<path d="M19 22h26" stroke="#0004"/>',
    ),
    "Gele": (
        "",
        '<path d="M18 31 7 15l10-1 2-9 11 3 11-6 4 9 12 2-11 18q-14-16-28 0" fill="{cloth}"/>'
        '<path d="M17 24q12-13 29-9M17 17q8-7 21-7M35 19q7 0 12 5" fill="none" stroke="#fff6"/>',
    ),
    "Fila": (
        "",
        '<path d="M18 25l1-14q20-9 32 5 4 9-5 7v2q-14-4-28 0" fill="{cloth}"/>'
        '<path d="M20 20q12-3 24 0M36 12l9 8" fill="none" stroke="#fff6"/>',
    ),
    "Hula": (
        "",
        '<path d="M18 25V10q14-4 28 0v15q-14-4-28 0" fill="{cloth}"/>'
        '<path d="M21 18l4-5 3 5 4-5 4 5 3-5 4 5" fill="none" stroke="#db7"/>',
    ),
    "Red cap": (
        "",
        '<path d="M18 25l2-13q12-4 24 0l2 13q-14-4-28 0" fill="#c12"/>'
        '<path d="M42 21q0-11 8-15 1 10-8 15" fill="#fff"/>',
    ),
    "Hijab": (
        '<path d="M14 30c0-26 36-26 36 0l2 34H12z" fill="{cloth}"/>',
        '<path d="M17 31c0-21 30-21 30 0q-15-17-30 0" fill="{cloth}"/>'
        '<path d="M19 47q13 13 27-2" fill="none" stroke="#0003"/>',
    ),
    "Puffs": (
        '<path d="M17 17h0M47 17h0" stroke="#000" stroke-width="17"/>',
        '<path d="M18 31c-3-22 31-22 28 0q-5-9-14-11-9 2-14 11"/>',
    ),
}
MOODS = {
    "Smile": '<path d="M27 40q5 4 10 0" fill="none" stroke="#fff"/>',
    "Laugh": '<path d="M26 39h12c-1 7-11 7-12 0" fill="#fff"/>',
    "Sly": '<path d="M29 42q5 1 8-3" fill="none" stroke="#fff"/>',
    "Lipstick": '<path d="M27 40h10q-5 6-10 0" fill="#fff" stroke="#824"/>',
}
EYES = {
    "Open": '<path d="M26 32h1M37 32h1" stroke="#fed" stroke-width="3.5"/>'
    '<path d="M26.6 32h0M37.4 32h0" stroke="#000" stroke-width="3"/>',
    "Happy": '<path d="M24 33q3-4 5 0M35 33q3-4 5 0" fill="none" stroke="#000"/>',
    "Glasses": '<path d="M22 29h8v6h-8zM34 29h8v6h-8zM30 31h4" fill="#fff8" stroke="#eee"/>'
    '<path d="M26 32h0M38 32h0" stroke="#000" stroke-width="3"/>',
    "Shades": '<path d="M19 29h26l-3 7h-7l-3-4-3 4h-7z"/><path d="M24 32h2m11 0h2" stroke="#888"/>',
}
EXTRAS = {
    "Nothing": "",
    "Beard": '<path d="M18 34l6 5q8-5 16 0l6-5c0 23-28 23-28 0"/>',
    "Grey beard": '<path d="M18 34l6 10q8 4 16 0l6-10c0 24-28 24-28 0" fill="#ccc"/>',
    "Earrings": '<path d="M17 39h0M47 39h0" stroke="#c80" stroke-width="5"/>',
    "Beads": '<path d="M22 52q10 12 20 0" fill="none" stroke="#f75" stroke-width="4" '
    'stroke-dasharray="0 4"/>',
}


class Look(NamedTuple):
    head: str
    skin: str
    eyes: str
    mood: str
    extra: str
    cloth: str
    wall: str

    @property
    def code(self) -> str:
        digits = (options.index(one) for options, one in zip(PARTS.values(), self, strict=True))
        return "=" + "".join(map(str, digits))


PARTS = {
    "head": list(HEADS),
    "skin": list(SKINS),
    "eyes": list(EYES),
    "mood": list(MOODS),
    "extra": list(EXTRAS),
    "cloth": list(CLOTHS),
    "wall": list(WALLS),
}
# A generated face uses only the first few options, which imply no faith, people or sex.
_UNCHOSEN = (4, 5, 4, 3, 1, 7, 6)

HOUSE_PLAYERS = {
    "Madam Titi": Look("Gele", "Chestnut", "Open", "Lipstick", "Beads", "Purple", "Peach"),
    "Bros Emeka": Look("Red cap", "Bronze", "Open", "Laugh", "Beard", "Indigo", "Sand"),
    "Sisi Funmi": Look("Puffs", "Bronze", "Shades", "Lipstick", "Earrings", "Teal", "Rose"),
    "Baba Ludo": Look("Fila", "Cocoa", "Glasses", "Smile", "Grey beard", "Green", "Sky"),
    "Hajiya Binta": Look("Hijab", "Honey", "Open", "Smile", "Nothing", "Wine", "Mint"),
    "Oga Tamuno": Look("Low cut", "Chestnut", "Shades", "Sly", "Beads", "White", "Lilac"),
    "Aunty Ekaette": Look("Gele", "Bronze", "Happy", "Laugh", "Earrings", "Coral", "Mint"),
}


def look_of(code: str) -> Look:
    """Any text has a look, and always the same one."""
    if code in HOUSE_PLAYERS:
        return HOUSE_PLAYERS[code]
    picks = [int(char) for char in code[1:] if char in "0123456789"]
    if not (code.startswith("=") and len(picks) == len(PARTS)):
        digest = sha256(code.encode(errors="replace")).digest()
        picks = [byte % among for byte, among in zip(digest, _UNCHOSEN, strict=False)]
    return Look(*(one[pick % len(one)] for one, pick in zip(PARTS.values(), picks, strict=True)))


def random_code() -> str:
    return look_of(secrets.token_hex(8)).code


@lru_cache(maxsize=4096)
def draw(code: str) -> str:
    """The face as SVG. It has no ids, so any number share a page, and none of `code` is in it."""
    look = look_of(code)
    cloth = CLOTHS[look.cloth]
    behind, over = (layer.format(cloth=cloth) for layer in HEADS[look.head])
    return (
        '<svg class="avatar" viewBox="0 0 64 64" aria-hidden="true" stroke-width="2" '
        f'stroke-linecap="round"><path d="M0 0h64v64H0z" fill="{WALLS[look.wall]}"/>'
        f'<circle cx="32" cy="75" r="26" fill="{cloth}"/>{behind}'
        f'<ellipse cx="32" cy="33" rx="14" ry="17" fill="{SKINS[look.skin]}"/>'
        f"{EXTRAS[look.extra]}{EYES[look.eyes]}{MOODS[look.mood]}{over}</svg>"
    )
