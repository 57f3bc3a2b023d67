"""What makes a name, when two spellings are the same name, and when two names look alike."""

import re
import unicodedata
from collections.abc import Callable, Iterable

from django.core.exceptions import ValidationError

from accounts import confusables
from accounts.avatars import HOUSE_PLAYERS

SHORTEST, LONGEST = 2, 30

# Higher apps add functions that list the names they keep for themselves.
reservers: list[Callable[[], Iterable[str]]] = []

_STAND_INS = ("A former player", "You")
# A name made of nothing but these words would speak for the lounge.
_OFFICIAL = (
    *("the", "whot", "lounge", "house", "official", "team"),
    *("staff", "admin", "administrator", "moderator", "support"),
)
_PUNCTUATION = " .'-_"
# Phone keyboards curl an apostrophe without being asked.
_APOSTROPHES = str.maketrans("‘’ʼ", "'''")
# Unicode files these under letters and marks, yet they draw nothing.
_BLANKS = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
# Hausa's hooked letters, as people type them on a keyboard that has none.
_UNHOOKED = str.maketrans("ɓɗƙƴ", "bdky")
_LOOKALIKE_ALPHABETS = {"LATIN", "GREEK", "CYRILLIC", "CHEROKEE"}


def tidy(name: str) -> str:
    """The name as it is shown: one Unicode form, and no stray spaces."""
    # Normalising a long run of accents takes quadratic time, and no name is near this long.
    name = name.strip()[:500]
    return " ".join(unicodedata.normalize("NFKC", name).translate(_APOSTROPHES).split())


def key(name: str) -> str:
    """The same for every way of typing one name. Tone marks and dots count: they change a word."""
    folded = unicodedata.normalize("NFD", tidy(name)).casefold()
    kept = "".join(char for char in folded if char != " " and not _is_invisible(char))
    return unicodedata.normalize("NFC", kept)


def outline(name: str) -> str:
    """What a search compares: no case, spaces, accents or punctuation."""
    return _bare(key(name)).translate(_UNHOOKED)


def skeleton(name: str) -> str:
    """The same for names that pass for each other. Tone marks and dots count here too."""
    # Capitals and small letters have different look-alikes, so each gets a turn.
    folded = confusables.skeleton(key(confusables.skeleton(tidy(name)))).casefold()
    # I passes for l and case makes no difference, so i does too. A dot on an i draws nothing new.
    return folded.replace("i\u0307", "i").replace("i", "l")


def are_alike(one: str, other: str) -> bool:
    return key(one) == key(other) or skeleton(one) == skeleton(other)


def validate(name: str) -> None:
    """Refuse, with the reason, text that cannot be anybody's name."""
    name = tidy(name)
    kinds = "".join(unicodedata.category(char)[0] for char in name)
    if hidden := next(filter(_is_invisible, name), None):
        raise ValidationError(
            f"That has an invisible or direction-changing character in it (U+{ord(hidden):04X}). "
            "Type the name instead of pasting it."
        )
    if not SHORTEST <= len(name) <= LONGEST:
        raise ValidationError(f"A name has {SHORTEST} to {LONGEST} characters.")
    if any(
        k not in "LMN" and char not in _PUNCTUATION for char, k in zip(name, kinds, strict=True)
    ):
        raise ValidationError("Use letters, numbers, spaces and . ' - _ only.")
    if "L" not in kinds:
        raise ValidationError("A name needs at least one letter.")
    if re.search(r"(?<![LM])M|M{4}", kinds):
        raise ValidationError("Each accent needs a letter to sit on.")
    alphabets = {unicodedata.name(char, "").partition(" ")[0] for char in name if char.isalpha()}
    if len(alphabets & _LOOKALIKE_ALPHABETS) > 1:
        raise ValidationError("That mixes look-alike letters from two alphabets. Keep to one.")


def validate_unofficial(name: str) -> None:
    """Refuse a name that could be taken for the lounge itself, its staff or an unnamed guest."""
    if _is_made_of(["guest"], name):
        raise ValidationError("That is what we call people with no name yet. Choose your own.")
    if _is_made_of(_OFFICIAL, name) or _glance(name) in map(_glance, _STAND_INS):
        raise ValidationError("That could be taken for the house or its staff. Choose another.")


def validate_unreserved(name: str) -> None:
    """Refuse an official name, and one that could be taken for a house player's."""
    validate_unofficial(name)
    reserved = [*HOUSE_PLAYERS, *(one for reserver in reservers for one in reserver())]
    if _glance(name) in map(_glance, reserved):
        raise ValidationError("That name belongs to the house. Choose another.")


def _is_made_of(words: Iterable[str], name: str) -> bool:
    """Whether, at a glance, the name is only some of these words and perhaps a number."""
    any_word = "|".join(map(_glance, words))
    # A last digit may be a number, or may stand in for a letter.
    readings = (name, re.sub(r"[\d\W_]+$", "", tidy(name)))
    return any(re.fullmatch(f"({any_word})+", _glance(reading)) for reading in readings)


def _glance(name: str) -> str:
    return _bare(skeleton(name))


def _bare(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", text)))


def _is_invisible(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cf", "Cs") or bool(_BLANKS.match(char))
