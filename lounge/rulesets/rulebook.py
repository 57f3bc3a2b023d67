"""A rule set in plain words, from the rows that `whot/settings.py` declares."""

from django.utils.translation import gettext

from lounge.lib.phrases import either
from lounge.rulesets.shapes import worded
from whot import WHOT, Card, Rules
from whot.declaration import OTHERWISE, Effects, Group, Row
from whot.messages import article
from whot.rules import SETTINGS

# The book starts with the deal and ends with the result. The rest follows the form's sections.
_FIRST = ("max_players", "hand_size", "two_packs_from")
_LAST = ("no_finish_on", "empty_market", "ranking", "match", "turn_seconds")
_REST = [
    name
    for group in Group
    for name, setting in SETTINGS.items()
    if setting.form.group is group and name not in _FIRST + _LAST
]


def describe(rules: Rules) -> dict[str, Row]:
    """The notable rows, by setting."""
    return {name: row for name, row in _rows(rules).items() if row.notable}


def differences(rules: Rules, preset: Rules) -> list[Row]:
    """The rows that differ from the preset's."""
    rows, usual = _rows(rules), _rows(preset)
    if rules.max_players < preset.max_players:
        # A lower limit only follows the number of seats, which players can see.
        del rows["max_players"]
    return [row for name, row in rows.items() if row != usual.get(name)]


def row_for(name: str, rules: Rules) -> Row | None:
    """None if the setting has no row, or no effect under these rules."""
    setting = SETTINGS[name]
    if setting.applies and not setting.applies(rules):
        return None
    key = setting.book_key(rules) if setting.book_key else getattr(rules, name)
    row = setting.book.get(key) or setting.book.get(OTHERWISE)
    if not row:
        return None
    cards = _cards_named(name, rules) if "{cards}" in row.text else ""
    return Row(
        gettext(row.title), gettext(row.text).format(cards=cards, **vars(rules)), row.notable
    )


def a_number(card: Card) -> str:
    """`a 2`, `an 8` or `a Whot`."""
    return worded("a Whot" if card == WHOT else f"{article(card.number)} {card.number}")


def _rows(rules: Rules) -> dict[str, Row]:
    rows = {name: row_for(name, rules) for name in (*_FIRST, *_REST, *_LAST)}
    return {name: row for name, row in rows.items() if row}


def _cards_named(name: str, rules: Rules) -> str:
    """The cards that a setting holds the number or the effects of: "a 2 or a Whot"."""
    value = getattr(rules, name)
    if not isinstance(SETTINGS[name].kind, Effects):
        return worded(f"{article(value)} {value}")
    cards = {card.number: card for card in rules.pack(2) if rules.effect_of(card) in value}
    return either([a_number(cards[number]) for number in sorted(cards)])
