"""What makes a name, when two spellings are the same name, and when two names look alike."""

import re
import unicodedata
from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts import confusables
from accounts.avatars import HOUSE_PLAYERS
from accounts.signals import reserved_names_wanted
from lounge.lib import text
from lounge.lib.signals import collect

SHORTEST, LONGEST = 2, 30
# The code of a ValidationError that says somebody has the name already.
CLASH = "clash"

_STAND_INS = ("A former player", "You")
# A name made only of these words would look official.
_OFFICIAL = (
    *("the", "whot", "lounge", "house", "official", "team"),
    *("staff", "admin", "administrator", "moderator", "support"),
)
_PUNCTUATION = " .'-_"
# Phone keyboards curl an apostrophe without being asked.
_APOSTROPHES = str.maketrans("‘’ʼ", "'''")
# Yoruba is also written with a short upright line where the dot below goes.
_DOTTED = str.maketrans("\u0329", "\u0323")
_UNPUNCTUATED = str.maketrans("", "", _PUNCTUATION)
# The confusables data draws these capitals as a letter and an apostrophe.
_SMALL_HOOKED = str.maketrans("ƁƊƘƳ", "ɓɗƙƴ")
# Each of these can stand in a skeleton as l, but the two of a pair do not pass for each other.
_UNLIKE_UPRIGHTS = [{"i", "l"}, {"i", "L"}, {"I", "L"}]
# Hausa's hooked letters, as people type them on a keyboard that has none.
_UNHOOKED = str.maketrans("ɓɗƙƴ", "bdky")
_LOOKALIKE_ALPHABETS = {"LATIN", "GREEK", "CYRILLIC", "CHEROKEE"}


def tidy(name: str) -> str:
    """The name as it is shown: one Unicode form, and no stray spaces."""
    # Normalising a long run of accents takes quadratic time, and no name is near this long.
    name = name.strip()[:500]
    return " ".join(unicodedata.normalize("NFKC", name).translate(_APOSTROPHES).split())


def fold(name: str) -> str:
    """The name with no case, spaces or invisible characters."""
    folded = unicodedata.normalize("NFD", tidy(name)).casefold()
    kept = "".join(char for char in folded if char != " " and not text.is_invisible(char))
    return unicodedata.normalize("NFC", kept)


def key(name: str) -> str:
    """The same for every way of typing one name. Tone marks and dots count: they change a word."""
    return fold(tidy(name).translate(_DOTTED))


# A released migration stores what `outline` and `skeleton` give, so neither may change.
def outline(name: str) -> str:
    """What a search compares: no case, spaces, accents or punctuation."""
    return _bare(fold(name)).translate(_UNHOOKED)


def skeleton(name: str) -> str:
    """The name with one character for each group of look-alikes."""
    # Capitals and small letters have different look-alikes, so both are mapped.
    folded = confusables.skeleton(fold(confusables.skeleton(tidy(name)))).casefold()
    # I passes for l and case makes no difference, so i does too. A dot on an i draws nothing new.
    return folded.replace("i\u0307", "i").replace("i", "l")


def look(name: str) -> str:
    """The skeleton with no punctuation. Tone marks, dots and hooks count."""
    return skeleton(tidy(name).translate(_DOTTED | _SMALL_HOOKED)).translate(_UNPUNCTUATED)


def glance(name: str) -> str:
    """The skeleton's letters and numbers alone: the same for all names that could be alike."""
    return _bare(skeleton(name))


def are_alike(one: str, other: str) -> bool:
    """Whether they are one name, or either passes for the other."""
    if key(one) == key(other):
        return True
    if look(one) != look(other) and skeleton(one) != skeleton(other):
        return False
    # A name in capitals is also compared in title case: BOLA as Bola.
    pairs = [(one, other), (one.title(), other), (one, other.title())]
    return any(_uprights_agree(*pair) for pair in pairs)


def validate(name: str) -> None:
    """Refuse, with the reason, text that cannot be anybody's name."""
    name = tidy(name)
    if hidden := text.first_hidden(name):
        raise ValidationError(
            _(
                "That has an invisible or direction-changing character in it (%(character)s). "
                "Type the name instead of pasting it."
            )
            % {"character": f"U+{ord(hidden):04X}"}
        )
    if not SHORTEST <= len(name) <= LONGEST:
        raise ValidationError(
            _("A name has %(shortest)s to %(longest)s characters.")
            % {"shortest": SHORTEST, "longest": LONGEST}
        )
    # All that can be left is a joiner that its script needs.
    name = "".join(char for char in name if not text.is_invisible(char))
    kinds = "".join(unicodedata.category(char)[0] for char in name)
    if any(
        k not in "LMN" and char not in _PUNCTUATION for char, k in zip(name, kinds, strict=True)
    ):
        raise ValidationError(_("Use letters, numbers, spaces and . ' - _ only."))
    if "L" not in kinds:
        raise ValidationError(_("A name needs at least one letter."))
    if re.search(r"(?<![LM])M|M{4}", kinds):
        raise ValidationError(_("Each accent needs a letter to sit on."))
    alphabets = {unicodedata.name(char, "").partition(" ")[0] for char in name if char.isalpha()}
    if len(alphabets & _LOOKALIKE_ALPHABETS) > 1:
        raise ValidationError(_("That mixes look-alike letters from two alphabets. Keep to one."))


def validate_unofficial(name: str) -> None:
    """Refuse a name that could be taken for the lounge itself, its staff or an unnamed guest."""
    if _is_made_of(["guest"], name):
        raise ValidationError(_("That is what we call people with no name yet. Choose your own."))
    if _is_made_of(_OFFICIAL, name) or glance(name) in map(glance, _STAND_INS):
        raise ValidationError(_("That could be taken for the house or its staff. Choose another."))


def validate_unreserved(name: str) -> None:
    """Refuse an official name, and one that could be taken for a house player's."""
    validate_unofficial(name)
    reserved = [*HOUSE_PLAYERS, *collect(reserved_names_wanted)]
    if glance(name) in map(glance, reserved):
        raise ValidationError(_("That name belongs to the house. Choose another."))


def _is_made_of(words: Iterable[str], name: str) -> bool:
    """Whether, at a glance, the name is only some of these words and perhaps a number."""
    any_word = "|".join(map(glance, words))
    # A last digit may be a number, or may stand in for a letter.
    readings = (name, re.sub(r"[\d\W_]+$", "", tidy(name)))
    return any(re.fullmatch(f"({any_word})+", glance(reading)) for reading in readings)


def _uprights_agree(one: str, other: str) -> bool:
    pairs = zip(_uprights(one), _uprights(other), strict=False)
    return not any(set(pair) in _UNLIKE_UPRIGHTS for pair in pairs)


def _uprights(name: str) -> str:
    """The character behind each l in the name's skeleton."""
    chars = unicodedata.normalize("NFD", tidy(name))
    return "".join(char * skeleton(char).count("l") for char in chars)


def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", name)))
