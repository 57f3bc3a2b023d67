"""Lists, numbers and stored names in the reader's language. Every template has these filters."""

from collections.abc import Sequence

from django.conf import settings
from django.template import Library
from django.utils.translation import pgettext

from lounge.lib.languages import cached_gettext as _

register = Library()


@register.filter
def listed(items: Sequence[object]) -> str:
    """Ada, Bayo and Chidi."""
    return _joined(items, _("%(others)s and %(last)s"))


@register.filter
def either(items: Sequence[object]) -> str:
    """A circle, a 7 or a Whot."""
    return _joined(items, _("%(others)s or %(last)s"))


@register.filter
def number(value: int) -> str:
    return f"{value:,}".replace(",", pgettext("between thousands, as in 1,000", ","))


@register.filter
def ordinal(place: int | None) -> str:
    if not place:
        return ""
    last_digit = 0 if place % 100 in (11, 12, 13) else place % 10
    if place == 1:
        text = pgettext("first place", "%(place)sst")
    elif last_digit == 1:
        text = pgettext("21st, 31st and so on", "%(place)sst")
    elif last_digit == 2:
        text = pgettext("2nd, 22nd and so on", "%(place)snd")
    elif last_digit == 3:
        text = pgettext("3rd, 23rd and so on", "%(place)srd")
    else:
        text = pgettext("any other place", "%(place)sth")
    return text % {"place": number(place)}


@register.filter
def stored(text: str) -> str:
    """English from the database, such as a preset's name. What staff have reworded stays as it is.

    A game's rules are named in parts: "Street, house rules".
    So is a night's table: "Round 1, table 2".
    """
    if (whole := pgettext("stored", text)) != text:
        return whole
    if text.endswith("’s table"):
        return _("%(name)s’s table") % {"name": text[: -len("’s table")]}
    return ", ".join([_stored_part(part) for part in text.split(", ")])


@register.simple_tag
def offered_languages() -> list[tuple[str, str]]:
    """Django's own tag would translate their names."""
    return list(settings.LANGUAGES)


def _stored_part(part: str) -> str:
    words, _space, count = part.rpartition(" ")
    if words in ("Round", "table", "out at") and count.isdigit():
        return pgettext("stored", words + " {number}").replace("{number}", count)
    return pgettext("stored", part)


def _joined(items: Sequence[object], pair: str) -> str:
    names = [str(item) for item in items]
    if len(names) < 2:
        return "".join(names)
    return pair % {"others": ", ".join(names[:-1]), "last": names[-1]}
