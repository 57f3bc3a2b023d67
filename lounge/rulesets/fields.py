"""A form field for every setting, made from its declaration in `whot/settings.py`."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from whot.declaration import CardNumber, Choice, Effects, Group, Number, Switch
from whot.rules import SETTINGS

# A section lists its settings as they are declared, except that these go at its end.
_ORDER = sorted(SETTINGS, key=lambda name: name in ("no_finish_on", "ranking"))
GROUPS = {group: [name for name in _ORDER if SETTINGS[name].form.group is group] for group in Group}
_LONGEST_MENU = 12


def field_for(name: str) -> forms.Field:
    kind, form = SETTINGS[name].kind, SETTINGS[name].form
    words: dict[str, Any] = {"label": _(form.label), "help_text": _(form.help), "label_suffix": ""}
    match kind:
        case Switch():
            return forms.BooleanField(required=False, **words)
        case Choice():
            options = [(value, _(label)) for value, label in kind.options]
            return forms.ChoiceField(choices=options, widget=forms.RadioSelect, **words)
        case Effects():
            return forms.MultipleChoiceField(
                choices=[(effect.value, effect.label) for effect in kind.values],
                widget=forms.CheckboxSelectMultiple,
                required=False,
                **words,
            )
        case CardNumber():
            return _menu({number: str(number) for number in kind.values}, _("Off"), words)
        case Number() if name == "two_packs_from":
            labels = {n: format_lazy(_("{players}+ players"), players=n) for n in kind.values}
            return _menu(labels | {kind.least: _("Always")}, _(kind.none), words)
        case Number():
            return _number(kind, words)


def _number(kind: Number, words: dict[str, Any]) -> forms.Field:
    if len(kind.values) <= _LONGEST_MENU:
        return _menu(
            {number: str(number) for number in kind.values}, kind.none and _(kind.none), words
        )
    refusal = format_lazy(
        _("Give a whole number from {least} to {most}."), least=kind.least, most=kind.most
    )
    return forms.IntegerField(
        min_value=kind.least,
        max_value=kind.most,
        required=not kind.none,
        error_messages=dict.fromkeys(("required", "invalid", "min_value", "max_value"), refusal),
        widget=forms.NumberInput({"inputmode": "numeric"}),
        **words,
    )


def _menu(
    labels: Mapping[int, StrOrPromise], none: StrOrPromise, words: dict[str, Any]
) -> forms.Field:
    choices: list[tuple[int | str, StrOrPromise]] = [*labels.items()]
    return forms.TypedChoiceField(
        choices=[*choices, ("", none)] if none else choices,
        coerce=int,
        empty_value=None,
        required=not none,
        **words,
    )
