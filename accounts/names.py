"""What makes a name, and when two spellings are the same name."""

import re
import unicodedata
from collections.abc import Callable, Iterable

from django.core.exceptions import ValidationError

from accounts.avatars import HOUSE_PLAYERS

SHORTEST, LONGEST = 2, 30

# Higher apps add functions that list the names they keep for themselves.
reservers: list[Callable[[], Iterable[str]]] = []

_RESERVED = (*HOUSE_PLAYERS, "A former player", "Whot Lounge", "The house", "You")
_PUNCTUATION = " .'-_"
# Phone keyboards curl an apostrophe without being asked.
_APOSTROPHES = str.maketrans("‘’ʼ", "'''")
# Unicode files these under letters and marks, yet they draw nothing.
_BLANKS = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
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


def validate_unreserved(name: str) -> None:
    """Refuse a name that could be taken for the house, the lounge itself or an unnamed guest."""
    outline = _outline(name)
    if re.fullmatch(r"guest\d*", outline):
        raise ValidationError("That is what we call people with no name yet. Choose your own.")
    reserved = [*_RESERVED, *(one for reserver in reservers for one in reserver())]
    if outline in map(_outline, reserved):
        raise ValidationError("That name belongs to the house. Choose another.")


def _outline(name: str) -> str:
    """What is left at a glance: no case, spaces, accents or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", key(name))))


def _is_invisible(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cf", "Cs") or bool(_BLANKS.match(char))
