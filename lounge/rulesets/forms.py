"""The one rules form, which staff and hosts share."""

from typing import Any

from django import forms
from django.utils.text import capfirst

from lounge.rulesets.fields import field_for
from whot import Rules, RulesError
from whot.rules import SETTINGS


class RulesForm(forms.Form):
    """A field for each setting. Once it is valid, `rules` is what they make."""

    rules: Rules

    def clean(self) -> dict[str, Any]:
        super().clean()
        chosen = self.cleaned_data
        if not self.errors.keys() & {*SETTINGS, "seats", "preset"}:
            settings = {name: chosen[name] for name in SETTINGS if name in chosen}
            try:
                self.rules = self.make_rules(settings)
            except RulesError as error:
                self.add_error(error.setting, _sentence(error))
            else:
                self._check_star()
        return chosen

    def _check_star(self) -> None:
        """Refuse a ticked setting that has no effect. The engine allows it, for stored games."""
        rules = self.rules
        if rules.star_suspends_two and not rules.has_double_suspension:
            why = f"There is no star {rules.suspension}" if rules.suspension else "No card suspends"
            self.add_error("star_suspends_two", f"{why}. Untick this, or change Suspension.")

    def make_rules(self, settings: dict[str, Any]) -> Rules:
        return Rules(**settings)


RulesForm.declared_fields.update({setting: field_for(setting) for setting in SETTINGS})


def _sentence(error: RulesError) -> str:
    """The engine's reason, without the other setting's name that it adds for programmers."""
    reason = error.reason.removesuffix(f" ({error.values.get('other')})")
    return f"{capfirst(reason)}."
