from __future__ import annotations

from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from lounge.lib.phrases import stored
from lounge.tables.models import RulePreset
from whot import house
from whot.rules import TABLE_SIZES

USUAL_SIZE = 4


def level_choices() -> list[tuple[str, str]]:
    return [(level, stored(level.capitalize())) for level in house.LEVELS]


class NewTableForm(forms.Form):
    """What Play now and Play with friends ask. Every field may be left out."""

    rules = forms.ModelChoiceField(
        RulePreset.objects.offered(),
        label=gettext_lazy("Rules"),
        to_field_name="slug",
        required=False,
        empty_label=None,
        error_messages={"invalid_choice": gettext_lazy("That rule set is not on offer.")},
    )
    seats = forms.TypedChoiceField(
        label=gettext_lazy("Seats"),
        choices=[(size, size) for size in TABLE_SIZES],
        coerce=int,
        required=False,
        initial=USUAL_SIZE,
        error_messages={
            "invalid_choice": format_lazy(
                gettext_lazy("A table has {fewest} to {most} seats."),
                fewest=TABLE_SIZES[0],
                most=TABLE_SIZES[-1],
            )
        },
    )
    level = forms.ChoiceField(
        label=gettext_lazy("House players"),
        choices=level_choices,
        required=False,
        initial="normal",
    )
    public = forms.BooleanField(label=gettext_lazy("List it in the lounge"), required=False)
    rated = forms.BooleanField(required=False)

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        if self.errors:
            return chosen
        preset = chosen["rules"] or RulePreset.objects.offered().first()
        if preset is None:
            raise forms.ValidationError(_("No rule set is on offer just now."))
        most = preset.rules.max_players
        seats = chosen["seats"] or min(USUAL_SIZE, most)
        if seats > most:
            text = ngettext(
                "%(rules)s is for at most %(count)s player.",
                "%(rules)s is for at most %(count)s players.",
                most,
            )
            self.add_error("seats", text % {"rules": stored(preset.name), "count": most})
        return chosen | {"rules": preset, "seats": seats, "level": chosen["level"] or "normal"}
