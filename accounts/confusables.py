"""Characters that pass for one another, from Unicode's confusables data (UTS #39).

The data is the Unicode Consortium's, as packaged by `confusable-homoglyphs`.
"""

import unicodedata
from functools import cache

from confusable_homoglyphs.confusables import confusables_data


def skeleton(text: str) -> str:
    """The same for any two texts that look alike, as section 4 of the standard defines it."""
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """What stands for each character's group of look-alikes."""
    # The package lists each pair both ways, and wraps right-to-left characters in U+200E.
    alike = {
        text.strip("\u200e"): [other["c"].strip("\u200e") for other in others]
        for text, others in confusables_data.items()
    }

    def rank(text: str) -> tuple[int, int, str]:
        # A group's prototype is paired with all the rest. Of a mere pair, either will do.
        return -len(alike[text]), -len(text), text

    return {ord(text): min([text, *alike[text]], key=rank) for text in alike if len(text) == 1}
