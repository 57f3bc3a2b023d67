"""The one rules form, which staff and hosts share."""

from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from lounge.rulesets import refusals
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
                self.add_error(error.setting, f"{capfirst(refusals.words(error))}.")
            else:
                self._check_star()
        return chosen

    def _check_star(self) -> None:
        """Refuse a ticked setting that has no effect. The engine allows it, for stored games."""
        rules = self.rules
        if rules.star_suspends_two and not rules.has_double_suspension:
            if rules.suspension:
                why = _("There is no star %(number)s. Untick this, or change Suspension.")
            else:
                why = _("No card suspends. Untick this, or change Suspension.")
            self.add_error("star_suspends_two", why % {"number": rules.suspension})

    def make_rules(self, settings: dict[str, Any]) -> Rules:
        return Rules(**settings)


RulesForm.declared_fields.update({setting: field_for(setting) for setting in SETTINGS})
