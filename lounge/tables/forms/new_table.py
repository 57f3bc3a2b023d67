from __future__ import annotations

from typing import Any

from django import forms

from lounge.tables.models import RulePreset
from whot import house
from whot.rules import TABLE_SIZES

USUAL_SIZE = 4


class NewTableForm(forms.Form):
    """What Play now and Play with friends ask. Every field may be left out."""

    rules = forms.ModelChoiceField(
        RulePreset.objects.offered(),
        to_field_name="slug",
        required=False,
        empty_label=None,
        error_messages={"invalid_choice": "That rule set is not on offer."},
    )
    seats = forms.TypedChoiceField(
        choices=[(size, size) for size in TABLE_SIZES],
        coerce=int,
        required=False,
        initial=USUAL_SIZE,
        error_messages={
            "invalid_choice": f"A table has {TABLE_SIZES[0]} to {TABLE_SIZES[-1]} seats."
        },
    )
    level = forms.ChoiceField(
        label="House players",
        choices=[(level, level.capitalize()) for level in house.LEVELS],
        required=False,
        initial="normal",
    )
    public = forms.BooleanField(label="List it in the lounge", required=False)
    rated = forms.BooleanField(required=False)

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        if self.errors:
            return chosen
        preset = chosen["rules"] or RulePreset.objects.offered().first()
        if preset is None:
            raise forms.ValidationError("No rule set is on offer just now.")
        most = preset.rules.max_players
        seats = chosen["seats"] or min(USUAL_SIZE, most)
        if seats > most:
            self.add_error("seats", f"{preset} is for at most {most} players.")
        return chosen | {"rules": preset, "seats": seats, "level": chosen["level"] or "normal"}
