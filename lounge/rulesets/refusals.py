"""The engine's refusals in the reader's language, from their codes and values."""

from django.utils.translation import gettext

from lounge.rulesets.shapes import worded
from whot import WhotError
from whot.messages import ENGLISH, article

# An article goes into the blank with its noun. `other` is a setting's name, for programmers.
SENTENCES = {
    code: text.replace("a {shape}", "{a_shape}")
    .replace("{article} {number}", "{a_number}")
    .removesuffix(" ({other})")
    for code, text in ENGLISH.items()
}


def words(error: WhotError, local: bool = False) -> str:
    if not error.code:
        return str(error)
    number = error.values.get("number")
    return gettext(SENTENCES[error.code]).format(
        a_shape=worded(f"a {error.values.get('shape')}", local),
        a_number=worded(f"{article(number)} {number}"),
        **error.values,
    )
