"""The one cleaner for names, titles and other text that people type for others to read."""

import re
import unicodedata

# Unicode files these under letters and marks, yet they draw nothing.
_BLANKS = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
# Arabic to Sinhala, Myanmar, Khmer and Mongolian, where a joiner chooses a letter's shape.
_SHAPED = r"[\u0620-\u0dff\u1000-\u109f\u1780-\u17b3\u17b6-\u17ff\u1820-\u18af]"
_EMOJI = r"[©®‼⁉™ℹ〰〽㊗㊙\u2190-\u2bff\U0001f000-\U0001faff]"
# The places where an invisible character changes what is drawn.
_NEEDED = re.compile(
    rf"""(
        (?<={_SHAPED}) [\u200c\u200d]
        | (?<={_EMOJI}) [\ufe0e\ufe0f]? \u200d (?={_EMOJI})
        | (?<={_EMOJI}) [\ufe0e\ufe0f]
        | (?<=[0-9\#*]) \ufe0f (?=\u20e3)  # a keycap
        | (?<=\U0001f3f4) [\U000e0061-\U000e007a]{{5}} \U000e007f  # a flag such as England's
    )""",
    re.VERBOSE,
)


def clean(typed: str) -> str:
    """One line, with no stray spaces, and no invisible character but those that it needs."""
    # Splitting puts the invisible characters that must stay at the odd indexes.
    parts = _NEEDED.split(" ".join(typed.split()))
    parts[::2] = ["".join(char for char in part if not is_invisible(char)) for part in parts[::2]]
    return unicodedata.normalize("NFC", " ".join("".join(parts).split()))


def clean_lines(typed: str) -> str:
    return "\n".join(map(clean, typed.splitlines())).strip()


def first_hidden(line: str) -> str | None:
    """The first invisible character that `clean` would take out."""
    return next(filter(is_invisible, _NEEDED.sub("", line)), None)


def is_invisible(char: str) -> bool:
    """Control and direction-changing characters are among these."""
    return unicodedata.category(char) in ("Cc", "Cf", "Cs") or bool(_BLANKS.match(char))
